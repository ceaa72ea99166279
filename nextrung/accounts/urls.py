from allauth.account import views as allauth
from allauth.mfa.base import views as mfa
from allauth.mfa.recovery_codes import views as codes
from allauth.mfa.totp import views as totp
from django.urls import path

from nextrung.accounts import forgotten, pages, sign_on, views

# Only these of allauth's pages: HR keeps people's addresses, and sign-up is closed.
urlpatterns = [
    path("", pages.account, name="account"),
    path("login/", views.LoginView.as_view(), name="account_login"),
    path("login/code/", views.second_step, name="mfa_authenticate"),
    path("logout/", allauth.logout, name="account_logout"),
    path("inactive/", allauth.account_inactive, name="account_inactive"),
    path("sign-on/", sign_on.start, name="sign_on"),
    path("sign-on/callback/", sign_on.callback, name="sign_on_callback"),
    path("password/change/", pages.change_password, name="account_change_password"),
    path("password/forgotten/", forgotten.forgotten, name="forgotten_password"),
    path("password/reset/<int:pk>/<token>/", views.reset_password, name="reset_password"),
    path("two-step/", mfa.index, name="mfa_index"),
    path("two-step/on/", pages.turn_on_two_step, name="mfa_activate_totp"),
    path("two-step/off/", totp.deactivate_totp, name="mfa_deactivate_totp"),
    path("two-step/codes/", codes.view_recovery_codes, name="mfa_view_recovery_codes"),
    path("two-step/codes/new/", codes.generate_recovery_codes, name="mfa_generate_recovery_codes"),
    path("two-step/confirm/password/", allauth.reauthenticate, name="account_reauthenticate"),
    path("two-step/confirm/code/", mfa.reauthenticate, name="mfa_reauthenticate"),
    path("people/<int:pk>/reset-two-step/", pages.reset_two_step, name="reset_two_step"),
    path("people/<int:pk>/unlink/", pages.unlink_sign_on, name="unlink_sign_on"),
    path("first-start/<token>/", views.first_start, name="first_start"),
    path("invitation/<int:pk>/<token>/", views.accept_invitation, name="accept_invitation"),
    path("demo/<ident>/", views.demo_sign_in, name="demo_sign_in"),
]
