"""The people who suit one class. Trust orders them, and never leaves anyone out."""

import datetime as dt
from collections import defaultdict
from collections.abc import Collection, Hashable
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from classes.formation.applicants import Learner
from classes.formation.measures import Fit, convenience
from classes.forming.models import BY_CLAIM, Degree, Need
from classes.forming.topics import Topic
from classes.grades import eligible
from classes.models import Class, Membership, Trust
from classes.suggestions import evidence
from core.access import Actor, ensure
from core.searching import search
from lms.models import Person

STRONG_FIT = 0.56
FAIR_FIT = 0.42


class Ranked(NamedTuple):
    """The convenience itself stays in this module."""

    person: int
    fit: str  # empty until a crowd has rated the person, and while the class has no members


class JoinRequest(NamedTuple):
    person: Person
    since: dt.datetime
    fit: str
    eligible: bool


def ranked_requests(klass: Class, *, by: Actor) -> list[JoinRequest]:
    """Everyone who is asking to join, best fit first, and otherwise in the order in which they asked."""
    ensure(klass.editable_by(by))
    asking = klass.memberships.filter(state=Membership.State.REQUESTED, person__is_active=True)
    rows = {row.person_id: row for row in asking.select_related("person").order_by("since", "pk")}
    if not rows:
        return []
    able = eligible(rows, klass)
    return [
        JoinRequest(rows[pk].person, rows[pk].since, fit, pk in able) for pk, fit in _rank(klass, rows, by.pk)
    ]


def worth_inviting(klass: Class, words: str = "", *, by: Actor) -> list[Ranked]:
    """Everyone who could join and whose plan needed the topic when plans were last read.

    Those who have a lower level to reach first come last, however well they fit.
    """
    ensure(klass.editable_by(by))
    needs = search(unserved_needs(klass), words, "person__name", "person__department")
    degrees = dict(needs.values_list("person", "degree"))
    able = eligible(degrees, klass) if klass.minimum_grade else degrees.keys()
    ranked = _rank(klass, [person for person in degrees if person in able], by.pk)
    return sorted(ranked, key=lambda row: degrees[row.person] == Degree.LATER)


def _rank(klass: Class, people: Collection[int], viewer: int | None) -> list[Ranked]:
    """By the class's convenience. People who tie keep their order."""
    members = list(klass.memberships.members().values_list("person", flat=True))
    known = evidence.reputations(people, viewer)
    learners = evidence.learners({*people, *members}, known)
    views: dict[Hashable, list[float]] = defaultdict(list)
    rows = Trust.objects.filter(rater__in=[pk for pk in members if pk != viewer])
    for rated, value in rows.values_list("rated", "value"):
        views[rated].append(value)
    fit, peers, attitudes = Fit(klass.fit), len(members), sum(learners[pk].attitude for pk in members)

    def score(learner: Learner) -> float:
        # The members' own views count only as a crowd too, or a small class would give one of them away.
        own = views[learner.id] if learner.id in known and len(views[learner.id]) >= evidence.CROWD else []
        received = sum(own) + learner.reputation * (peers - len(own))
        # The learner's view of the members plays no part in the class's convenience.
        parts = convenience(
            fit, learner.attitude, peers=peers, attitudes=attitudes, given=0, received=received
        )
        return round(parts.for_class, 6)

    scores = {person: score(learners[person]) for person in people}
    return [
        Ranked(person, _in_words(scores[person]) if peers and person in known else "")
        for person in sorted(people, key=lambda person: -scores[person])
    ]


def _in_words(score: float) -> str:
    if score >= STRONG_FIT:
        return _("Strong fit")
    return _("Fair fit") if score >= FAIR_FIT else _("Looser fit")


def unserved_needs(klass: Class) -> QuerySet[Need]:
    """Of those who have no class on the topic, and have said neither yes nor no to this one."""
    on_topic = Membership.objects.filter(klass__in=Class.objects.current().on_topic_of(klass))
    return (
        Need.objects.filter(demand__key=Topic.of(klass).key, person__is_active=True)
        .exclude(person__in=on_topic.members().values("person"))
        .exclude(person__in=klass.memberships.values("person"))
        .exclude(person=klass.manager_id or 0)
        .order_by(*BY_CLAIM)
    )
