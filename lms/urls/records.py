from django.urls import path

from core.views.site import home

urlpatterns = [
    path("people/", home, name="people"),
    path("people/<int:pk>/", home, name="person"),
    path("roles/", home, name="profiles"),
    path("roles/<int:pk>/", home, name="profile"),
    path("catalogue/", home, name="catalogue"),
    path("catalogue/<int:pk>/", home, name="learning_object"),
    path("catalogue/courses/", home, name="courses"),
    path("catalogue/courses/<int:pk>/", home, name="course"),
    path("providers/", home, name="providers"),
    path("roles/competences/", home, name="competences"),
    path("roles/competences/<int:pk>/", home, name="competence"),
    path("settings/", home, name="company_settings"),
]
