"""The classes that suit one learner, and why."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from classes.formation.applicants import GOOD_EXPERIENCE, Learner, appraise
from classes.formation.measures import NEUTRAL, Fit, is_eligible
from classes.forming.topics import Topic, Want, on_any_of, wants
from classes.grades import grades
from classes.models import Class, Membership, Trust
from classes.suggestions import evidence
from lms.models import Person
from recommender.api import chosen_plans

SHORTLIST = 12  # of a topic's classes, those whose members are looked at
ALTERNATIVES = 2
CLEARLY_BETTER = 0.08
CLOSE_FIT = 0.9

State = Membership.State


@dataclass
class Option:
    klass: Class
    free: int
    grade: float = 1
    convenience: float = 0
    peers: int = 0
    company: list[str] = field(default_factory=list)  # what speaks for its members

    @property
    def eligible(self) -> bool:
        return is_eligible(self.grade, self.klass.minimum_grade)

    @property
    def obstacles(self) -> tuple[bool, bool, bool]:
        return not self.eligible, self.free <= 0, self.klass.has_started


@dataclass(frozen=True)
class Suggestion:
    option: Option
    want: Want | None
    others: list[Option] = field(default_factory=list)
    membership: Membership | None = None  # where the learner is in this class, or on their way in
    instead_of: Class | None = None  # in a move

    @property
    def klass(self) -> Class:
        return self.option.klass

    @property
    def purpose(self) -> str:
        if self.want is None:
            return ""
        if self.want.step is None:
            text = _("Your role asks for %(topic)s, and no step of your plan delivers it.")
            return text % {"topic": self.want.name}
        text = _("Your plan needs %(topic)s, in step %(number)s.")
        return text % {"topic": self.want.name, "number": self.want.step.number}

    @property
    def reasons(self) -> list[str]:
        reasons = list(self.option.company)
        if self.instead_of:
            reasons.insert(0, _("It suits you clearly better than %(own)s.") % {"own": self.instead_of})
        if not self.option.eligible:
            reasons.append(_("You do not reach its minimum grade yet."))
        elif self.klass.minimum_grade:
            reasons.append(_("You have the skills that it requires."))
        if self.want and self.want.later and self.option.eligible:
            reasons.append(_("Your plan has a lower level first."))
        return reasons


def suggest(person: Person, wanted: Mapping[Topic, Want | None]) -> list[Suggestion]:
    """At most one for each topic, in the plan's order. One query, where no class is on any of them."""
    current = Class.objects.current().exclude(manager=person).defer("description")
    classes = list(current.filter(on_any_of(wanted)).with_seats_taken().order_by("starts", "pk"))
    return _suggest(person, wanted, classes) if classes else []


def suggested_classes(person: Person) -> list[Suggestion]:
    """Classes to join or move to, those within reach first. For the person's own eyes only.

    A move is also looked for on the topics of their own classes, which the plan need not have.
    """
    has_role = person.profile is not None and not person.profile.retired
    wanted = wants(next(chosen_plans([person]))) if has_role else {}
    own = Class.objects.current().filter(memberships__person=person, memberships__state=State.MEMBER)
    found = suggest(person, {topic: wanted.get(topic) for topic in [*wanted, *map(Topic.of, own)]})
    return sorted(
        (each for each in found if not each.membership),
        key=lambda each: (not each.option.eligible, not each.instead_of, bool(each.want and each.want.later)),
    )


def _suggest(person: Person, wanted: Mapping[Topic, Want | None], classes: list[Class]) -> list[Suggestion]:
    own = {row.klass_id: row for row in person.memberships.all()}
    live = {pk: row for pk, row in own.items() if row.state not in (State.LEFT, State.DECLINED)}
    graded = grades([person.pk], classes)
    by_topic: dict[Topic, list[Option]] = defaultdict(list)
    for klass in classes:
        option = Option(klass, klass.seats - klass.taken, graded[person.pk, klass.pk])  # type: ignore[attr-defined]
        # A no is respected, and nobody moves up into a class that has started.
        if klass.pk in live or (klass.pk not in own and (option.free > 0 or not klass.has_started)):
            by_topic[Topic.of(klass)].append(option)
    for options in by_topic.values():
        options.sort(key=lambda option: (option.klass.pk not in live, option.obstacles))
        del options[SHORTLIST:]
    _weigh_members(person, [option for options in by_topic.values() for option in options])
    return [_choose(by_topic[topic], want, live) for topic, want in wanted.items() if topic in by_topic]


def _choose(options: list[Option], want: Want | None, live: dict[int, Membership]) -> Suggestion:
    options.sort(key=lambda option: (option.obstacles, -round(option.convenience, 6), -option.grade))
    new = [option for option in options if option.klass.pk not in live]
    joined = [option for option in options if option.klass.pk in live]
    if not joined:
        return Suggestion(new[0], want, new[1 : 1 + ALTERNATIVES])
    # What is still open comes before a seat that is sure.
    own = min(joined, key=lambda option: live[option.klass.pk].state == State.MEMBER)
    membership = live[own.klass.pk]
    open_to_them = [option for option in new if option.eligible and option.free > 0]
    if membership.state == State.WAITING:
        return Suggestion(own, want, open_to_them[:ALTERNATIVES], membership)
    if membership.state == State.MEMBER and not membership.completed_on:
        for option in open_to_them:
            if option.peers and option.convenience >= own.convenience + CLEARLY_BETTER:
                return Suggestion(option, want, instead_of=own.klass)
    return Suggestion(own, want, membership=membership)


def _weigh_members(person: Person, options: list[Option]) -> None:
    """Only the learner's view counts, so what others think of them changes nothing here."""
    members = defaultdict(list)
    seats = Membership.objects.members().filter(klass__in=[option.klass.pk for option in options])
    for klass, member in seats.exclude(person=person).values_list("klass", "person"):
        members[klass].append(member)
    everyone = {person.pk}.union(*members.values())
    known = evidence.reputations(everyone, person.pk)
    learners = evidence.learners(everyone, known)
    rated = list(Trust.objects.filter(rater=person).values_list("rated", "reliability", "value"))
    experience = {(person.pk, peer): own for peer, own, _value in rated}
    # Trust blends in the other raters' views, which are for the learner's eyes only in a crowd.
    trust = {(person.pk, peer): value if peer in known else own for peer, own, value in rated}

    for option in options:
        peers = [learners[pk] for pk in members[option.klass.pk]]
        crowd = len(peers) >= evidence.CROWD
        if not crowd:
            peers = [replace(peer, reputation=NEUTRAL) for peer in peers]
        me, fit = learners[person.pk], Fit(option.klass.fit)
        convenience = appraise(me, peers, trust if crowd else experience, fit).convenience
        option.convenience, option.peers = convenience.for_learner, len(peers)
        if liked := sum(
            experience.get((person.pk, pk), NEUTRAL) >= GOOD_EXPERIENCE for pk in members[option.klass.pk]
        ):
            text = ngettext(
                "You found the help of %(count)s member useful.",
                "You found the help of %(count)s members useful.",
                liked,
            )
            option.company.append(text % {"count": liked})
        if crowd and convenience.fit >= CLOSE_FIT and _has_history(me):
            option.company.append(
                _("Its members ask for and offer help about as often as you do.")
                if fit is Fit.ALIKE
                else _("Its members balance how often you ask for and offer help.")
            )


def _has_history(learner: Learner) -> bool:
    return learner.attitude != NEUTRAL
