from django.urls import path

from recommender.approvals import views

urlpatterns = [
    path("team/plans/", views.plans_inbox, name="plans_inbox"),
    path("team/plans/all/", views.all_matching, name="all_matching_plans"),
    path("team/plans/decide/", views.decide_plans, name="decide_plans"),
    path("team/plans/<int:pk>/", views.review_plan, name="review_plan"),
    path("plan/ask-again/", views.ask_again, name="ask_approval_again"),
]
