"""Summaries of everyone's plans, so that the reports open without waiting for a job."""

from random import Random

from lms.models import Person
from recommender.summaries import api


def seed(random: Random) -> None:
    api.refresh(Person.objects.all())
