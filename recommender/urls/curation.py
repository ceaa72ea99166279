from django.urls import path

from recommender.curation import views

urlpatterns = [
    path("profiles/<int:pk>/curate/", views.curate_role, name="curate_role"),
    path("profiles/<int:pk>/curate/<int:object_pk>/", views.judge_candidate, name="judge_candidate"),
    path("declined/", views.declined_objects, name="declined_objects"),
    path("declined/notice/", views.declined_notice, name="declined_notice"),
    path("declined/<int:object_pk>/retire/", views.retire_declined, name="retire_declined"),
    path("declined/<int:object_pk>/dismiss/", views.dismiss_declined, name="dismiss_declined"),
    path("declined/<int:object_pk>/ban/<int:pk>/", views.ban_declined, name="ban_declined"),
]
