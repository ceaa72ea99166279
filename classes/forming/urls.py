from django.urls import path

from classes.forming import views

urlpatterns = [
    path("classes/forming/", views.topics, name="class_topics"),
    path("classes/forming/read-plans/", views.read_plans, name="class_read_plans"),
    path("classes/forming/<int:pk>/", views.topic, name="class_topic"),
    path("classes/forming/<int:pk>/add/", views.add_classes, name="class_topic_add"),
    path("classes/forming/<int:pk>/form/", views.form_classes, name="class_topic_form"),
    path("classes/forming/placements/<int:pk>/", views.place, name="class_placement"),
    path("classes/forming/proposals/<int:pk>/send/", views.send, name="class_proposal_send"),
]
