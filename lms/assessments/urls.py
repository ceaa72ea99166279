from django.urls import path

from lms.assessments.views import timeline

urlpatterns = [
    path("people/<int:pk>/history/", timeline.timeline, name="timeline"),
]
