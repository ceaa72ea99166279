from django.urls import path

from recommender.agenda import views

urlpatterns = [
    path("plan/agenda/<int:pk>/", views.agenda, name="plan_agenda"),
    path("plan/calendar.ics", views.calendar, name="plan_calendar"),
]
