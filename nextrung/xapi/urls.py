from django.urls import re_path

from nextrung.xapi import views

app_name = "xapi"

# With or without the last slash, since clients follow no redirect.
urlpatterns = [
    re_path(r"^about/?\Z", views.About.as_view(), name="about"),
    re_path(r"^statements/?\Z", views.Statements.as_view(), name="statements"),
    re_path(r"^(?P<rest>[\s\S]*)\Z", views.Nowhere.as_view(), name="unknown"),
]
