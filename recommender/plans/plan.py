"""A path with its keys turned into records and words, ready for a page or a terminal."""

from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from django.utils.translation import gettext as _

from lms.levels import Holdings, Standing
from lms.models import Competence, LearningObject, Person, Profile, Tag
from recommender.paths.inputs import Key, Rung, Skill
from recommender.paths.results import Cause, Path, Uncovered
from recommender.plans.people import Situation


@dataclass(frozen=True)
class NamedSkill:
    """A rung, with `competence` and `level`, or a `tag`."""

    name: str  # "Testing, level 2" or "Java"
    code: str  # "B.3:2" or "Java"
    competence: Competence | None = None
    level: int | None = None
    tag: Tag | None = None

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class PlanStep:
    number: int
    learning_object: LearningObject
    minutes: int
    price: Decimal | None  # in the company's currency; 0 with a subscription; None when unknown
    delivers: list[NamedSkill]  # may be empty: then it is there for what it opens, or was started
    opens: list[LearningObject]
    skipped: list[LearningObject]  # earlier parts of its course that the person knows
    started: bool
    replaces: LearningObject | None  # the step that the person swapped for this one


@dataclass(frozen=True)
class Gap:
    """Something that the role asks for and the plan does not deliver."""

    skill: NamedSkill
    cause: Cause
    reason: str
    essential: bool  # a tag or a mandatory rung
    blocking_part: LearningObject | None


@dataclass(frozen=True)
class LevelRow:
    competence: Competence
    now: int
    after: int
    target: int
    standing: Standing  # where `now` comes from


@dataclass(frozen=True)
class TagRow:
    tag: Tag
    now: bool
    after: bool
    standing: Standing


class Names:
    """The records that some paths mention. Each kind costs one query, when first asked for."""

    def __init__(self, paths: list[Path]) -> None:
        self.paths = paths

    @cached_property
    def objects(self) -> dict[Key, LearningObject]:
        pks: set[Key | None] = set()
        for path in self.paths:
            pks.update(path.dropped_pins, (gap.blocking_part for gap in path.uncovered))
            pks.update(pk for step in path.steps for pk in (step.item, step.replaces, *step.skipped))
        return LearningObject.objects.select_related("provider", "course").in_bulk(pks - {None})

    @cached_property
    def competences(self) -> dict[Key, Competence]:
        pks = {climb.competence for path in self.paths for climb in path.climbs}
        pks |= {
            gap.missing_rung.competence for path in self.paths for gap in path.uncovered if gap.missing_rung
        }
        return Competence.objects.in_bulk(pks)

    @cached_property
    def tags(self) -> dict[Key, Tag]:
        return Tag.objects.in_bulk({row.tag for path in self.paths for row in path.tags})

    def skill(self, skill: Skill) -> NamedSkill:
        if not isinstance(skill, Rung):
            tag = self.tags[skill]
            return NamedSkill(tag.name, tag.name, tag=tag)
        competence = self.competences[skill.competence]
        name = _("%(competence)s, level %(level)s") % {"competence": competence.name, "level": skill.level}
        return NamedSkill(name, f"{competence.reference}:{skill.level}", competence, skill.level)

    def gap(self, gap: Uncovered) -> Gap:
        part = None if gap.blocking_part is None else self.objects[gap.blocking_part]
        reasons = {
            Cause.UNTAUGHT: _("Nothing in the catalogue teaches it."),
            Cause.NOT_COUNTED: _(
                "What teaches it does not count for this role: "
                "it is outside the role's technologies, banned, or not approved."
            ),
            Cause.UNAVAILABLE: _(
                "What teaches it was declined or completed, is in a language that was ruled out, "
                "or has no known duration."
            ),
            Cause.BLOCKED: _("It is taught after the course part “%(part)s”, which cannot be planned."),
            Cause.LOCKED: _("What teaches it first needs %(rung)s, which no path reaches."),
            Cause.GREEDY: _("The catalogue can teach it, but the greedy method finds no way there."),
        }
        rung = gap.missing_rung and self.skill(gap.missing_rung)
        reason = reasons[gap.cause] % {"part": part, "rung": rung}
        return Gap(self.skill(gap.skill), gap.cause, reason, gap.essential, part)


@dataclass(frozen=True)
class Plan:
    """The figures are on `path`: minutes, proven, objective, match_now, match_after, threshold,
    threshold_met, reaches_role, total_rungs, held_now, held_after and has_prices.
    """

    situation: Situation
    profile: Profile
    path: Path
    names: Names
    seconds: float  # spent computing it; 0 when it was served as stored

    @property
    def person(self) -> Person:
        return self.situation.person

    @property
    def holdings(self) -> Holdings:
        return self.situation.holdings

    @property
    def known_cost(self) -> Decimal:
        """In the company's currency, without the `unpriced_steps`."""
        return amount(sum(step.price or 0 for step in self.path.steps))

    @property
    def unpriced_steps(self) -> int:
        return sum(step.price is None for step in self.path.steps)

    @cached_property
    def steps(self) -> list[PlanStep]:
        objects = self.names.objects
        return [
            PlanStep(
                number=number,
                learning_object=objects[step.item],
                minutes=step.minutes,
                price=None if step.price is None else amount(step.price),
                delivers=[self.names.skill(skill) for skill in step.delivers],
                opens=[objects[pk] for pk in step.opens],
                skipped=[objects[pk] for pk in step.skipped],
                started=step.pinned,
                replaces=None if step.replaces is None else objects[step.replaces],
            )
            for number, step in enumerate(self.path.steps, start=1)
        ]

    @cached_property
    def uncovered(self) -> list[Gap]:
        return [self.names.gap(gap) for gap in self.path.uncovered]

    @cached_property
    def levels(self) -> list[LevelRow]:
        """The role's competences, most important first."""
        return [
            LevelRow(self.names.competences[pk], now, after, target, self.holdings.competence(int(pk)))
            for pk, now, after, target in self.path.climbs
        ]

    @cached_property
    def tags(self) -> list[TagRow]:
        return [
            TagRow(self.names.tags[pk], now, after, self.holdings.tag(int(pk)))
            for pk, now, after in self.path.tags
        ]

    @cached_property
    def dropped(self) -> list[LearningObject]:
        """Started, but no longer possible: retired, banned, or behind something that cannot be taken."""
        return [self.names.objects[pk] for pk in self.path.dropped_pins]


def amount(hundredths: int) -> Decimal:
    return Decimal(hundredths).scaleb(-2)
