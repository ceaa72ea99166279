from django.urls import path

from core.views import audit, jobs, notices, site

urlpatterns = [
    path("", site.home, name="home"),
    path("healthz", site.health, name="health"),
    path("jobs/", jobs.job_list, name="jobs"),
    path("jobs/<int:pk>/", jobs.job_detail, name="job"),
    path("notices/", notices.notice_list, name="notices"),
    path("notices/<int:pk>/", notices.open_notice, name="notice"),
    path("notices/read/<int:newest>/", notices.read_notices, name="read_notices"),
    path("notices/email/", notices.choose_digest, name="choose_digest"),
    path("audit/", audit.audit_log, name="audit_log"),
    path("audit/people/", audit.audit_people, name="audit_people"),
    path("audit/<int:pk>/", audit.audit_entry, name="audit_entry"),
]
