from lms.assessments import urls as assessments
from lms.completions import urls as completions
from lms.offers import urls as offers
from lms.privacy import urls as privacy
from lms.urls import frameworks, imports, records

urlpatterns = [
    *records.urlpatterns,
    *imports.urlpatterns,
    *frameworks.urlpatterns,
    *offers.urlpatterns,
    *privacy.urlpatterns,
    *assessments.urlpatterns,
    *completions.urlpatterns,
]
