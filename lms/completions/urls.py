from django.urls import path

from lms.completions import views

urlpatterns = [
    path("completions/", views.report_list, name="completions"),
    path("completions/retry/", views.retry, name="retry_completions"),
    path("completions/dismiss/", views.dismiss, name="dismiss_completions"),
    path("completions/<int:pk>/", views.match, name="match_completion"),
    path("completions/<int:pk>/dismiss/", views.dismiss_one, name="dismiss_completion"),
    path("completions/names/", views.alias_list, name="completion_aliases"),
    path("completions/names/<int:pk>/forget/", views.forget, name="forget_completion_alias"),
]
