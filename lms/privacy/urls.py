from django.urls import path

from lms.privacy import views

urlpatterns = [
    path("my-data/", views.my_data, name="my_data"),
    path("people/<int:pk>/data/", views.download, name="download_person"),
    path("people/<int:pk>/privacy/", views.person_privacy, name="person_privacy"),
    path("people/erased/", views.person_erased, name="person_erased"),
]
