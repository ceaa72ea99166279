from classes.forming.models import ClassProposal, Degree, Demand, Placement
from competency_tree import drafts
from competency_tree.nodes import new_node
from lms.models import Assessment, Progress, Round
from tests import factories
from tests.access import EMPLOYEES, HR, LINE_OF_EMPLOYEE, MANAGERS, ONLY_EMPLOYEE, TEACHERS, Rule
from tests.classes.records import day
from tests.classes.url_rules import klass, question
from tests.recommender.proposals.url_rules import a_decision, a_proposal

ONLY_TEACHER = frozenset({"teacher"})


def rules(allowed, args=lambda users: [], methods="get"):
    return [Rule(allowed, args, method) for method in methods.split()]


def role(users):
    """The employee's target."""
    users.employee.profile = factories.profile(asks=["B.1:1"])
    users.employee.save()
    return [users.employee.profile.pk]


def planner(users):
    role(users)
    return [users.employee.pk]


def course(users):
    return [factories.learning_object().pk]


def progress(users):
    made = factories.learning_object()
    return [Progress.objects.create(person=users.employee, learning_object=made, state="started").pk]


def declined(users):
    made = factories.learning_object()
    for person in (users.employee, users.colleague, users.teacher):
        Progress.objects.create(person=person, learning_object=made, state="declined")
    return [made.pk]


def draft(users):
    return [drafts.create("Lab", [new_node("a", "Work safely")], by=users.teacher).pk]


def session(users):
    return [*klass(users), users.teacher.managed_classes.get().sessions.get().pk]


def topic(users):
    return [Demand.objects.create(key="python", name="Python", tag=factories.tag("Python"), people=1).pk]


def placement(users):
    proposal = ClassProposal.objects.create(demand_id=topic(users)[0])
    made = Placement.objects.create(
        proposal=proposal, person=users.employee, degree=Degree.NEXT, since=day(0)
    )
    return [proposal.demand_id, made.pk]


def assessment(users):
    spring = Round.objects.create(name="Spring", due=day(7))
    return [Assessment.objects.create(round=spring, person=users.employee).pk]


def a_round(users):
    return [Assessment.objects.get(pk=assessment(users)[0]).round_id]


def each(names, allowed, args=lambda users: [], methods="get"):
    return {name: rules(allowed, args, methods) for name in names.split()}


_RULES = {
    **each("plan-detail plan-closest-roles plan-comparison approval-detail", LINE_OF_EMPLOYEE, planner),
    **each("my-plan-plan my-preferences-preferences", EMPLOYEES, methods="get patch"),
    **each("my-rating-list progress-list", EMPLOYEES, methods="get post"),
    **each("tutee-list ranking-list class-suggested-suggestions assessment-list approval-list", EMPLOYEES),
    "my-plan-ask-again": rules(EMPLOYEES, methods="post"),
    "my-step-alternatives": rules(EMPLOYEES, course),
    "my-step-swap": rules(EMPLOYEES, course, "post delete"),
    "progress-detail": rules(LINE_OF_EMPLOYEE, progress, "get delete"),
    "ranking-company-weights": rules(EMPLOYEES) + rules(HR, methods="put"),
    "suitability-detail": rules(EMPLOYEES, course) + rules(TEACHERS, course, "put"),
    **each("marking-accept-all marking-propose report-people-set-targets", HR, methods="post"),
    "marking-rules": rules(HR, methods="get patch"),
    **each("proposal-list marking-decision-list declined-list class-topic-list", HR),
    "proposal-detail": rules(HR, a_proposal),
    **each("proposal-accept proposal-correct proposal-reject", HR, a_proposal, "post"),
    "marking-decision-detail": rules(HR, a_decision, "delete"),
    **each("curation-approve curation-ban", MANAGERS, role, "post"),
    "curation-shortlists": rules(MANAGERS, role),
    "declined-dismiss": rules(HR, declined, "post"),
    "tree-list": rules(TEACHERS, methods="get post"),
    **each("tree-from-file tree-from-framework class-topic-read-plans", TEACHERS, methods="post"),
    "tree-detail": rules(ONLY_TEACHER, draft, "get patch delete"),
    **each("tree-choose tree-generate", ONLY_TEACHER, draft, "post"),
    "tree-nodes": rules(ONLY_TEACHER, draft, "put"),
    "tree-publish": rules(ONLY_TEACHER, draft, "get post"),
    "class-list": rules(EMPLOYEES) + rules(TEACHERS, methods="post"),
    "class-detail": rules(EMPLOYEES, klass) + rules(TEACHERS, klass, "patch"),
    **each("class-seat-join class-seat-leave", EMPLOYEES, klass, "post"),
    **each("class-suggested-requests class-suggested-worth-inviting attendance-list", TEACHERS, klass),
    "class-switch-peer-ratings": rules(EMPLOYEES) + rules(HR, methods="put delete"),
    "membership-list": rules(EMPLOYEES, klass) + rules(TEACHERS, klass, "post"),
    "membership-complete": rules(TEACHERS, klass, "post"),
    "attendance-detail": rules(TEACHERS, session, "put"),
    "question-list": rules(TEACHERS | ONLY_EMPLOYEE, klass),
    **each("question-offer question-rate", TEACHERS | ONLY_EMPLOYEE, question, "post"),
    "question-done": rules(ONLY_EMPLOYEE, question, "post"),
    **each("class-topic-detail class-topic-needs placement-list", HR, topic),
    **each("class-topic-classes class-topic-form class-topic-send", HR, topic, "post"),
    "placement-detail": rules(HR, placement, "put"),
    "round-list": rules(MANAGERS) + rules(HR, methods="post"),
    "round-detail": rules(MANAGERS, a_round) + rules(HR, a_round, "patch"),
    **each("round-add-newcomers round-remind", HR, a_round, "post"),
    "assessment-detail": rules(LINE_OF_EMPLOYEE, assessment),
    "assessment-rate": rules(LINE_OF_EMPLOYEE, assessment, "post"),
    **each("claim-decide approval-decide", MANAGERS, methods="post"),
    **each("claim-list report-people-list report-company-dashboard", MANAGERS),
    **each("report-skills-matrix report-skills-columns report-skills-held-by-one", MANAGERS),
    **each("report-need-finder report-need-way", MANAGERS),
    **each(
        "report-money-budget report-money-steps report-money-buys report-money-bought report-money-gaps", HR
    ),
}
RULES = {f"api:{name}": listed for name, listed in _RULES.items()}
