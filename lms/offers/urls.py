from django.urls import path

from lms.offers.views import accounts, own, review

urlpatterns = [
    path("offers/", own.offer_list, name="offers"),
    path("offers/submitted/", own.submission_list, name="offers_submitted"),
    path("offers/new/", own.offer_edit, {"new": True}, name="new_offer"),
    path("offers/edit/", own.offer_edit, name="edit_offer"),
    path("offers/withdraw/", own.offer_withdraw, name="withdraw_offer"),
    path("providers/review/", review.review, name="review_offers"),
    path("providers/review/decide/", review.decide, name="decide_offers"),
    path("providers/<int:pk>/accounts/new/", accounts.account_new, name="new_provider_account"),
    path("providers/accounts/<int:pk>/invite/", accounts.account_invite, name="invite_provider_account"),
    path("providers/accounts/<int:pk>/retire/", accounts.account_retire, name="retire_provider_account"),
]
