"""Everyone's plan and summary."""

import os
from collections import deque

from lms.models import Person
from recommender import api
from recommender.summaries import api as summaries


def bring_up_to_date() -> None:
    """Quick when nothing has changed. A kept company needs it after a new day or a new planner."""
    from recommender.summaries import staleness

    stale = staleness.stale(Person.objects.all()).order_by("profile", "pk")
    deque(api.chosen_plans(stale, processes=os.cpu_count() or 1), maxlen=0)
    summaries.refresh(Person.objects.all())
