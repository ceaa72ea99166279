from tests.access import EMPLOYEES, HR, ONLY_EMPLOYEE, TEACHERS, Rule
from tests.classes.records import a_class, help_given, noon


def klass(users):
    """Run by `teacher`; its one member is `employee`."""
    made = a_class(users.teacher, starts=-1, members=[users.employee])
    made.sessions.create(starts_at=noon(-1))
    return [made.pk]


def offer(users):
    made = a_class(users.teacher, members=[users.employee])
    given = help_given(made, users.employee, users.colleague)
    return [made.pk, given.request_id, given.pk]


def question(users):
    return offer(users)[:2]


def member(users):
    return {"person": users.employee.pk}


def session(users):
    return {"session": users.teacher.managed_classes.get().sessions.get().pk}


RULES = {
    "classes": Rule(EMPLOYEES),
    "new_class": Rule(TEACHERS),
    "peer_ratings": Rule(EMPLOYEES),
    "switch_peer_ratings": Rule(HR, method="post", data=lambda users: {"to": "on"}),
    "lookup_topics": Rule(TEACHERS),
    "lookup_skills": Rule(TEACHERS),
    "lookup_learners": Rule(TEACHERS),
    "class": Rule(EMPLOYEES, klass),
    "edit_class": Rule(TEACHERS, klass),
    "class_calendar": Rule(EMPLOYEES, klass),
    "class_way_in": Rule(EMPLOYEES, klass),
    "class_join": Rule(EMPLOYEES, klass, "post"),
    "class_leave": Rule(EMPLOYEES, klass, "post"),
    "class_roster": Rule(TEACHERS, klass),
    "class_accept": Rule(TEACHERS, klass, "post", member),
    "class_decline": Rule(TEACHERS, klass, "post", member),
    "class_invite": Rule(TEACHERS, klass, "post", member),
    "class_remove": Rule(TEACHERS, klass, "post", member),
    "class_attendance": Rule(TEACHERS, klass),
    "class_take_attendance": Rule(TEACHERS, klass, "post", session),
    "class_complete": Rule(TEACHERS, klass, "post", member),
    "class_help": Rule(TEACHERS | ONLY_EMPLOYEE, klass),
    # Anyone else is told that the board is for members.
    "help_ask": Rule(EMPLOYEES, klass, "post", lambda users: {"text": "Why?"}),
    "help_offer": Rule(ONLY_EMPLOYEE, question, "post"),
    "help_done": Rule(ONLY_EMPLOYEE, question, "post"),
    "help_rate": Rule(ONLY_EMPLOYEE, offer, "post", lambda users: {"feedback": 4, "relevance": 4}),
}
