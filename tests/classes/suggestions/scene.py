"""Classes and past help for the tests of suggestions and forming."""

from classes import agents
from classes.models import PeerRatings, Rating
from tests import factories
from tests.classes import records


def learners(count, asks=("Java",)):
    """People whose plans need these skills, with one step for each."""
    for skill in asks:
        factories.learning_object(teaches=[skill])
    profile = factories.profile(asks=asks)
    return [factories.person(profile=profile) for _ in range(count)]


def a_class(title="A class", topic="Java", requires=None, manager=None, **fields):
    if requires:
        fields |= {"minimum_grade": 1, "skills": {requires: 1}}
    return records.a_class(manager, topic, title=title, **fields)


def enter(klass, state, *people):
    for person in people:
        records.enter(klass, person, state)


def strangers(count):
    return [factories.person() for _ in range(count)]


def rate(raters, helper, feedback):
    """With peer ratings on."""
    PeerRatings.objects.update_or_create(pk=1, defaults={"enabled": True})
    for rater in raters:
        offer = records.help_given(None, rater, helper)
        Rating.objects.create(offer=offer, feedback=feedback, relevance=feedback or 1)
    agents.recompute_trust()
