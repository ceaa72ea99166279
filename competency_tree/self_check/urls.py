from django.urls import path

from competency_tree.self_check import views

urlpatterns = [
    path("self-check/", views.choose, name="self_checks"),
    path("self-check/<int:pk>/", views.ask, name="self_check"),
    path("self-check/<int:pk>/summary/", views.summary, name="self_check_summary"),
    path("self-check/<int:pk>/save/", views.save, name="self_check_save"),
    path("self-check/<int:pk>/discard/", views.discard, name="self_check_discard"),
]
