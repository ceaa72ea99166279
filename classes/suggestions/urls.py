from django.urls import path

from classes.suggestions import views

urlpatterns = [path("classes/<int:pk>/worth-inviting/", views.worth_inviting, name="class_worth_inviting")]
