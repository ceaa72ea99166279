from lms.urls import imports, records

urlpatterns = [*records.urlpatterns, *imports.urlpatterns]
