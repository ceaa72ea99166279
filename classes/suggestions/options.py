"""The classes that one learner could take, and how well their members suit the learner.

Every view of My plan pays for this: one query, one for required skills and one for peer ratings.
"""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field, replace

from django.db import connection
from django.db.models import Exists, F, FilteredRelation, Q
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from classes.formation.applicants import GOOD_EXPERIENCE, Learner, appraise
from classes.formation.measures import NEUTRAL, Fit, is_eligible
from classes.forming.topics import Topic, near_any_of
from classes.models import Class, Membership, PeerRatings
from classes.suggestions import evidence
from lms.models import Person

CLOSE_FIT = 0.9

State = Membership.State

# Django's way to these tables is six subqueries, which take it longer to build than the database to run.
_MEMBERS = """
    SELECT seat.klass_id, seat.person_id, mine.value, theirs.value,
        repute.value, repute.raters, trust.reliability, trust.value
    FROM classes_membership seat
    LEFT JOIN classes_attitude mine ON mine.person_id = %s
    LEFT JOIN classes_attitude theirs ON theirs.person_id = seat.person_id
    LEFT JOIN classes_reputation repute ON repute.person_id = seat.person_id
    LEFT JOIN classes_trust trust ON trust.rater_id = %s AND trust.rated_id = seat.person_id
    WHERE seat.state = %s AND seat.klass_id IN ({classes})
"""


@dataclass
class Option:
    klass: Class
    free: int
    mine: Membership | None  # unsaved: its state and completion only
    weighable: bool  # it has members, and peer ratings are on
    grade: float = 1
    convenience: float = NEUTRAL
    peers: int = 0
    company: list[str] = field(default_factory=list)  # what speaks for its members

    @property
    def joined(self) -> Membership | None:
        """Where the learner is in this class, or on their way in."""
        return self.mine if self.mine and self.mine.state not in (State.LEFT, State.DECLINED) else None

    @property
    def eligible(self) -> bool:
        return is_eligible(self.grade, self.klass.minimum_grade)

    @property
    def obstacles(self) -> tuple[bool, bool, bool]:
        return not self.eligible, self.free <= 0, self.klass.has_started


def options_of(person: Person, topics: Collection[Topic]) -> list[Option]:
    """The current classes on these topics and those that the person is invited to, earliest first."""
    classes = (
        Class.objects.current()
        .annotate(own=FilteredRelation("memberships", condition=Q(memberships__person=person.pk)))
        .annotate(state=F("own__state"), completed_on=F("own__completed_on"))
        .filter(near_any_of(topics) | Q(state=State.INVITED))
        .annotate(ratings_on=Exists(PeerRatings.objects.filter(enabled=True)))
        .with_seats_taken()
        .defer("description")
        .order_by("starts", "pk")
    )
    options = []
    for klass in classes:
        row = vars(klass)
        if klass.manager_id != person.pk and (Topic.of(klass) in topics or row["state"] == State.INVITED):
            mine = Membership(state=row["state"], completed_on=row["completed_on"]) if row["state"] else None
            weighable = row["ratings_on"] and row["taken"] > 0
            options.append(Option(klass, klass.seats - row["taken"], mine, weighable))
    return options


def weigh_members(person: Person, options: list[Option]) -> None:
    """Only the learner's view counts, so what others think of them changes nothing here."""
    if not any(option.weighable for option in options):
        return
    classes = [option.klass.pk for option in options]
    with connection.cursor() as cursor:
        sql = _MEMBERS.format(classes=", ".join(["%s"] * len(classes)))
        cursor.execute(sql, [person.pk, person.pk, State.MEMBER.value, *classes])
        rows = cursor.fetchall()
    me = Learner(person.pk)
    members = defaultdict(list)
    experience, trust = {}, {}
    for klass, peer, my_attitude, attitude, repute, raters, own, blended in rows:
        me = Learner(person.pk, _or_neutral(my_attitude))
        if peer == person.pk:
            continue
        known = evidence.is_crowd(raters or 0, with_viewer=own is not None)
        members[klass].append(Learner(peer, _or_neutral(attitude), repute if known else NEUTRAL))
        if own is not None:
            experience[person.pk, peer] = own
            # Trust blends in the other raters' views, which are for the learner's eyes only in a crowd.
            trust[person.pk, peer] = blended if known else own

    for option in options:
        peers, fit = members[option.klass.pk], Fit(option.klass.fit)
        crowd = len(peers) >= evidence.CROWD
        if not crowd:
            peers = [replace(peer, reputation=NEUTRAL) for peer in peers]
        convenience = appraise(me, peers, trust if crowd else experience, fit).convenience
        option.convenience, option.peers = convenience.for_learner, len(peers)
        if liked := sum(experience.get((person.pk, peer.id), NEUTRAL) >= GOOD_EXPERIENCE for peer in peers):
            text = ngettext(
                "You found the help of %(count)s member useful.",
                "You found the help of %(count)s members useful.",
                liked,
            )
            option.company.append(text % {"count": liked})
        if crowd and convenience.fit >= CLOSE_FIT and me.attitude != NEUTRAL:
            option.company.append(
                _("Its members ask for and offer help about as often as you do.")
                if fit is Fit.ALIKE
                else _("Its members balance how often you ask for and offer help.")
            )


def _or_neutral(value: float | None) -> float:
    return NEUTRAL if value is None else value
