from django.urls import path

from recommender.proposals import lists, views

urlpatterns = [
    path("marking/", views.queue, name="marking"),
    path("marking/propose/", views.propose, name="propose_marks"),
    path("marking/bulk/", views.accept_all, name="accept_proposals"),
    path("marking/rules/", views.rules, name="marking_rules"),
    path("marking/decisions/", lists.decision_list, name="marking_decisions"),
    path("marking/decisions/<int:pk>/undo/", views.undo, name="undo_marking_decision"),
    path("marking/proposals/", lists.proposal_list, name="proposals"),
    path("marking/proposals/<int:pk>/", views.detail, name="proposal"),
    path("marking/proposals/<int:pk>/accept/", views.accept, name="accept_proposal"),
    path("marking/proposals/<int:pk>/reject/", views.reject, name="reject_proposal"),
    path("marking/proposals/<int:pk>/correct/", views.correct, name="correct_proposal"),
]
