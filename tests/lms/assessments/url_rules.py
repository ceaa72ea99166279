from django.utils import timezone

from lms.models import Assessment, Round
from tests.access import HR, LINE_OF_EMPLOYEE, MANAGERS, Rule


def assessment_of(users):
    round = Round.objects.create(name="Spring", due=timezone.localdate())
    return Assessment.objects.create(round=round, person=users.employee)


def a_round(users):
    return [assessment_of(users).round_id]


RULES = {
    "timeline": Rule(LINE_OF_EMPLOYEE, lambda users: [users.employee.pk]),
    "assessment": Rule(LINE_OF_EMPLOYEE, lambda users: [assessment_of(users).pk]),
    "round": Rule(MANAGERS, a_round),
    "new_round": Rule(HR),
    "edit_round": Rule(HR, a_round),
    **dict.fromkeys(["levels_inbox", "rounds", "expiring_levels"], Rule(MANAGERS)),
    **dict.fromkeys(
        ["remind_round", "invite_round", "add_to_round", "close_round"], Rule(HR, a_round, "post")
    ),
}
