"""The best candidates for each rung and tag of a role. Importing this loads numpy and HiGHS."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from core import stamps
from lms.models import CATALOGUE, LearningObject, Person, Profile
from recommender.finding import api as ranking
from recommender.finding.results import Ranked, Results
from recommender.paths.inputs import Key, Learner, Rung, Skill
from recommender.paths.marks import counted_marks
from recommender.paths.planner import plan
from recommender.plans import loading
from recommender.plans.plan import NamedSkill, Names

CANDIDATES = 5
# Of thousands, only so many of the best are compared with the pick, the approved and the banned.
LONG_LIST = 40


@dataclass(frozen=True)
class Candidate:
    learning_object: LearningObject
    ranked: Ranked
    picked: bool
    approved: bool
    banned: bool
    foreign: bool  # it counts only once it is approved


@dataclass(frozen=True)
class Shortlist:
    key: str
    skill: NamedSkill
    candidates: list[Candidate]
    gap: str  # why no plan delivers it; empty if one does
    has_approvals: bool


def shortlists(profile: Profile) -> list[Shortlist]:
    role = _Role(profile)
    rows = {skill: role.candidates(skill) for skill in role.skills}
    pks = {ranked.pk for listed in rows.values() for ranked, _foreign in listed}
    objects = LearningObject.objects.select_related("provider").in_bulk(pks)
    names = Names([role.path])
    gaps = {gap.skill: names.gap(gap).reason for gap in role.path.uncovered}

    def candidate(skill: Skill, ranked: Ranked, foreign: bool) -> Candidate:
        picked, approved = (
            role.picks.get(skill) == ranked.pk,
            ranked.pk in role.target.approved.get(skill, ()),
        )
        return Candidate(
            objects[ranked.pk], ranked, picked, approved, ranked.pk in role.target.banned, foreign
        )

    return [
        Shortlist(
            key=f"{skill.competence}-{skill.level}" if isinstance(skill, Rung) else str(skill),
            skill=names.skill(skill),
            candidates=[candidate(skill, *row) for row in listed],
            gap=gaps.get(skill, ""),
            has_approvals=skill in role.target.approved,
        )
        for skill, listed in rows.items()
    ]


class _Role:
    """The planner's picks are the steps of a newcomer's shortest way to all of the role."""

    def __init__(self, profile: Profile) -> None:
        self.now = stamps.read()
        self.catalogue = catalogue = loading.catalogue_at(self.now.get(CATALOGUE, ""))
        self.target = target = loading.targets([profile.pk], catalogue)[profile.pk]
        self.path = plan(catalogue, replace(target, threshold=Fraction(1)), Learner())
        self.picks = {skill: step.item for step in self.path.steps for skill in step.delivers}
        self.skills: list[Skill] = [
            rung
            for climb in self.path.climbs
            for rung in catalogue.rungs(climb.competence)
            if rung.level <= climb.target
        ]
        self.skills += target.tags
        uncurated = replace(target, banned=frozenset(), approved={})
        plannable = catalogue.timed & ~catalogue.retired
        self.own = counted_marks(catalogue, uncurated).of(plannable)
        self.any = counted_marks(catalogue, replace(uncurated, own_technologies_only=False)).of(plannable)
        self.pks = np.array([item.key for item in catalogue.items], dtype=np.int64)
        # Someone with no scores or weights of their own has the company's taste.
        self.taste = ranking.taste_of(Person())

    def candidates(self, skill: Skill) -> list[tuple[Ranked, bool]]:
        """The pick, the approved, the best others up to five, and the banned. True marks the foreign."""
        fact = self.catalogue.skill_index.get(skill, -1)
        own, teachers = (
            set(self.pks[each.action[each.fact == fact]].tolist()) for each in (self.own, self.any)
        )
        approved = set(self.target.approved.get(skill, ()))
        pick = {self.picks[skill]} if skill in self.picks else set()
        banned = teachers & self.target.banned
        rest = teachers - pick - approved - banned
        # Ranked together, so that scores compare. Those that are approved but retired need a way out too.
        best = {pk for group in (rest & own, rest - own) for pk in self._rank(group).pks[:LONG_LIST].tolist()}
        ranked = self._rank(best | pick | approved | banned)
        in_order = ranked.pks.tolist()

        def among(*groups: Collection[Key]) -> list[int]:
            return [place for group in groups for place, pk in enumerate(in_order) if pk in group]

        listed = among(pick, approved - pick)
        listed += among(rest & own, rest - own)[: max(CANDIDATES - len(listed), 0)]
        foreign = teachers - own
        return [(ranked.at(place), in_order[place] in foreign) for place in listed + among(banned)]

    def _rank(self, pks: Collection[Key]) -> Results:
        return ranking.rank_objects(self.taste, list(map(int, pks)), now=self.now)
