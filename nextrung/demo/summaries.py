"""Summaries of all plans, so that reports open without waiting. Any later change would outdate them."""

from random import Random

from lms.models import Person
from recommender.summaries import api


def seed(random: Random) -> None:
    api.refresh(Person.objects.all())
