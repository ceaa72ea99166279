"""The classes that suit one learner, and why."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from classes.forming.topics import Topic, Want, wants
from classes.grades import grade_of, skills_of
from classes.models import Class, Membership
from classes.suggestions.options import Option, options_of, weigh_members
from lms.levels import Holdings, holdings_of
from lms.models import Person
from recommender.api import chosen_plans

SHORTLIST = 12  # of a topic's classes, those whose members are looked at
ALTERNATIVES = 2
CLEARLY_BETTER = 0.08

State = Membership.State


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


def suggest(
    person: Person, wanted: Mapping[Topic, Want | None], options: list[Option], held: Holdings
) -> list[Suggestion]:
    """At most one of the options for each topic, in the plan's order."""
    by_topic: dict[Topic, list[Option]] = defaultdict(list)
    for option in options:
        # A no is respected, and nobody moves up into a class that has started.
        is_open = not option.mine and (option.free > 0 or not option.klass.has_started)
        if (option.joined or is_open) and Topic.of(option.klass) in wanted:
            by_topic[Topic.of(option.klass)].append(option)
    # Where the learner has nothing to choose, there is nothing to look up.
    choices = [rivals for rivals in by_topic.values() if not all(option.joined for option in rivals)]
    skills = skills_of([option.klass.pk for rivals in choices for option in rivals])
    for rivals in choices:
        for option in rivals:
            option.grade = grade_of(held, skills[option.klass.pk])
        rivals.sort(key=lambda option: (not option.joined, option.obstacles))
        del rivals[SHORTLIST:]
    weigh_members(person, [option for rivals in choices for option in rivals])
    return [_choose(by_topic[topic], want) for topic, want in wanted.items() if topic in by_topic]


def suggested_classes(person: Person) -> list[Suggestion]:
    """Classes to join or move to, those within reach first. For the person's own eyes only.

    A move is also looked for on the topics of their own classes, which the plan need not have.
    """
    has_role = person.profile is not None and not person.profile.retired
    plan = next(chosen_plans([person])) if has_role else None
    needed = wants(plan) if plan else {}
    own = Class.objects.current().filter(memberships__person=person, memberships__state=State.MEMBER)
    wanted = {topic: needed.get(topic) for topic in [*needed, *map(Topic.of, own)]}
    held = plan.holdings if plan else holdings_of(person)
    found = suggest(person, wanted, options_of(person, wanted), held)
    return sorted(
        (each for each in found if not each.membership),
        key=lambda each: (not each.option.eligible, not each.instead_of, bool(each.want and each.want.later)),
    )


def _choose(options: list[Option], want: Want | None) -> Suggestion:
    options.sort(key=lambda option: (option.obstacles, -round(option.convenience, 6), -option.grade))
    new = [option for option in options if not option.joined]
    joined = [(option, option.joined) for option in options if option.joined]
    if not joined:
        return Suggestion(new[0], want, new[1 : 1 + ALTERNATIVES])
    # What is still open comes before a seat that is sure.
    own, membership = min(joined, key=lambda pair: pair[1].state == State.MEMBER)
    open_to_them = [option for option in new if option.eligible and option.free > 0]
    if membership.state == State.WAITING:
        return Suggestion(own, want, open_to_them[:ALTERNATIVES], membership)
    if membership.state == State.MEMBER and not membership.completed_on:
        for option in open_to_them:
            if option.peers and option.convenience >= own.convenience + CLEARLY_BETTER:
                return Suggestion(option, want, instead_of=own.klass)
    return Suggestion(own, want, membership=membership)
