from django.urls import path

from recommender.finding.views import find, objects, preferences

urlpatterns = [
    path("find/", find.find_course, name="find_course"),
    path("find/preferences/", preferences.my_preferences, name="my_preferences"),
    path("find/preferences/questions/", preferences.preference_questions, name="preference_questions"),
    path("find/preferences/clear/", preferences.clear_preferences, name="clear_preferences"),
    path("find/preferences/of/<int:pk>/", preferences.tutee_preferences, name="tutee_preferences"),
    path("find/weights/", preferences.company_weights, name="company_weights"),
    path("find/objects/<int:pk>/rate/", objects.rate_object, name="rate_object"),
    path("find/objects/<int:pk>/suits/", objects.describe_object, name="describe_object"),
]
