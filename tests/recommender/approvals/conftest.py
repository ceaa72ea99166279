import pytest

from tests import factories
from tests.recommender.approvals.making import heading_for


@pytest.fixture
def courses(db):
    """The shortest plan is java and sql: 8 hours and 300. `slow` and `dear` can stand in."""
    return {
        "java": factories.learning_object("java", 120, ["Java"], price=100),
        "sql": factories.learning_object("sql", 360, ["SQL"], price=200),
        "slow": factories.learning_object("slow", 600, ["SQL"], price=50),
        "dear": factories.learning_object("dear", 130, ["Java"], price=900),
    }


@pytest.fixture
def learner(employee, courses):
    return heading_for(employee, "Java", "SQL")
