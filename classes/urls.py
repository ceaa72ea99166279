from django.urls import include, path

urlpatterns = [
    path("", include("classes.suggestions.urls")),
    path("", include("classes.forming.urls")),
]
