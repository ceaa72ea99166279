from classes.forming.models import ClassProposal, Degree, Demand, Placement
from classes.forming.topics import Topic
from tests.access import HR, TEACHERS, Rule
from tests.classes.records import day
from tests.classes.suggestions.scene import a_class


def placement(users):
    klass = a_class(manager=users.teacher)
    demand = Demand.objects.create(key=Topic.of(klass).key, name="Java", tag=klass.tag)
    return Placement.objects.create(
        proposal=ClassProposal.objects.create(demand=demand),
        person=users.employee,
        klass=klass,
        state=Placement.State.PLACED,
        degree=Degree.NEXT,
        since=day(0),
    )


def demand(users):
    return [placement(users).proposal.demand_id]


RULES = {
    "class_topics": Rule(HR),
    "class_read_plans": Rule(TEACHERS, method="post"),
    "class_topic": Rule(HR, demand),
    "class_topic_add": Rule(HR, demand),
    "class_topic_form": Rule(HR, demand, "post"),
    "class_placement": Rule(HR, lambda users: [placement(users).pk], "post", lambda users: {"class": ""}),
    "class_proposal_send": Rule(HR, lambda users: [placement(users).proposal_id], "post"),
}
