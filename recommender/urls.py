from django.urls import path

from recommender.views import plans

urlpatterns = [
    path("plan/", plans.my_plan, name="my_plan"),
]
