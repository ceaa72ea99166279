from django.urls import path

from core.views import jobs, site

urlpatterns = [
    path("", site.home, name="home"),
    path("healthz", site.health, name="health"),
    path("jobs/", jobs.job_list, name="jobs"),
    path("jobs/<int:pk>/", jobs.job_detail, name="job"),
]
