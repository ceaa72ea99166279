"""Classes and help for tests. Days count from today."""

import datetime as dt

from django.utils import timezone

from classes.models import Class, HelpRequest, Membership, RequiredSkill
from tests import factories


def day(offset):
    return timezone.localdate() + dt.timedelta(offset)


def noon(offset):
    return timezone.make_aware(dt.datetime.combine(day(offset), dt.time(12)))


def subject(text):
    if ":" not in text:
        return {"tag": factories.tag(text)}
    code, level = text.split(":")
    return {"competence": factories.competence(code), "level": int(level)}


def a_class(manager, topic="Python", starts=7, members=(), skills=None, **fields):
    values = {"title": "Evening class", "starts": day(starts), "ends": day(starts + 14)}
    values |= (subject(topic) if topic else {}) | fields
    klass = Class.objects.create(manager=manager, **values)
    for name, weight in (skills or {}).items():
        RequiredSkill.objects.create(klass=klass, weight=weight, **subject(name))
    for person in members:
        enter(klass, person)
    return klass


def enter(klass, person, state="member"):
    return Membership.objects.create(klass=klass, person=person, state=state)


def state_of(klass, person):
    return klass.memberships.get(person=person).state


def help_given(klass, asker, helper):
    question = HelpRequest.objects.create(klass=klass, asker=asker, text="How do I start?", done=True)
    return question.offers.create(helper=helper, helped=True)
