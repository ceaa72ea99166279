"""Make-Believe Freight, the fictional company of `nextrung serve --demo`.

Every person, provider and learning object in `data/` is invented.
"""

from random import Random

from django.db import transaction

from lms.models import Person
from nextrung.demo import (
    approvals,
    arrivals,
    assessments,
    classes,
    company,
    completions,
    gaps,
    learning,
    marking,
    privacy,
    providers,
    ratings,
    rounds,
    summaries,
    trees,
)

# In order: a step may rely on all that the earlier ones stored.
STEPS = (
    company,
    assessments,
    learning,
    trees,
    ratings,
    providers,
    marking,
    classes,
    privacy,
    arrivals,
    gaps,
    approvals,
    rounds,
    completions,
    summaries,
)


@transaction.atomic
def ensure_company() -> None:
    """Create the company on the first start. Later starts keep what visitors have changed."""
    if Person.objects.exists():
        return
    for step in STEPS:
        # A generator for each step, so that a new step does not reshuffle the others.
        step.seed(Random(step.__name__))
