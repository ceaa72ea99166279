from django.urls import path

from lms.assessments.views import assessment, expiring, inbox, invitations, rounds, timeline

urlpatterns = [
    path("people/<int:pk>/history/", timeline.timeline, name="timeline"),
    path("team/levels/", inbox.inbox, name="levels_inbox"),
    path("assessments/", rounds.round_list, name="rounds"),
    path("assessments/new/", rounds.new_round, name="new_round"),
    path("assessments/expiring/", expiring.expiring_levels, name="expiring_levels"),
    path("assessments/<int:pk>/", rounds.round_detail, name="round"),
    path("assessments/<int:pk>/edit/", rounds.edit_round, name="edit_round"),
    path("assessments/<int:pk>/remind/", rounds.remind, name="remind_round"),
    path("assessments/<int:pk>/invite/", invitations.invite_round, name="invite_round"),
    path("assessments/<int:pk>/add/", rounds.add_newcomers, name="add_to_round"),
    path("assessments/<int:pk>/close/", rounds.close, name="close_round"),
    path("assessments/rating/<int:pk>/", assessment.assessment, name="assessment"),
]
