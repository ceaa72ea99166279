from lms.models import Person
from recommender.approvals.standing import versions
from recommender.summaries import api as summaries
from tests import factories


def heading_for(person, *asks, **fields):
    person.profile = factories.profile(asks=asks, **fields)
    person.save()
    return person


def current(*people):
    summaries.refresh(Person.objects.all())
    return versions([person.pk for person in people])


def seen(*people):
    return {pk: version.digest for pk, version in current(*people).items()}


def status(person):
    return current(person)[person.pk].status
