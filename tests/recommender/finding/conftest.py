import pytest

from lms.models import STYLES
from tests import factories
from tests.recommender.ranking import paper


@pytest.fixture
def papers_learner(db):
    """With the paper's five objects, stored last first."""
    for number, row in reversed(list(enumerate(paper.SUITABILITY, start=1))):
        factories.learning_object(str(number), **dict(zip(STYLES, row, strict=True)))
    return factories.person(**paper.SCORES)
