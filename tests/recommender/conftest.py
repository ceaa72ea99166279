import pytest

from lms.models import Course, Provider
from tests import factories


@pytest.fixture
def worked_example(db):
    """Someone whose shortest plan is k2, d, e, and whose greedy plan is a, e."""
    course = Course.objects.create(provider=Provider.named("In-house"), title="K")
    factories.learning_object("a", 1200, ["B.1:2", "B.3:1", "Java"])
    factories.learning_object("b", 180, ["B.1:2", "Java"])
    factories.learning_object("c", 240, ["B.1:3"])
    factories.learning_object("d", 90, ["B.3:1"])
    factories.learning_object("e", 60, ["B.1:3", "B.3:2"])
    factories.learning_object("k1", 120, ["B.1:1"], course=course, position=1)
    factories.learning_object("k2", 150, ["B.1:2", "Java"], course=course, position=2)
    profile = factories.profile("Java developer", ["B.1:3", "B.3:2", "Java"])
    person = factories.person("Lena Learner", ident="007", profile=profile)
    factories.holds(person, "B.1:1")
    return person
