from allauth.account import views as allauth
from django.urls import path

from nextrung.accounts import views

# Only these of allauth's pages: HR keeps people's addresses, and sign-up is closed.
urlpatterns = [
    path("login/", allauth.login, name="account_login"),
    path("logout/", allauth.logout, name="account_logout"),
    path("inactive/", allauth.account_inactive, name="account_inactive"),
    path("password/change/", allauth.password_change, name="account_change_password"),
    path("password/set/", allauth.password_set, name="account_set_password"),
    path("first-start/<token>/", views.first_start, name="first_start"),
    path("invitation/<int:pk>/<token>/", views.accept_invitation, name="accept_invitation"),
    path("demo/<ident>/", views.demo_sign_in, name="demo_sign_in"),
]
