"""How well confirmed levels match a role, today and in the months before."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from django.utils import timezone

from lms import levels
from lms.models import LevelRecord
from recommender.paths.catalogue import Catalogue
from recommender.paths.inputs import Rung, Target
from recommender.summaries.models import MatchSpan

MONTHS = 24
DAY = dt.timedelta(days=1)


class Match(NamedTuple):
    share: float
    ready: bool


@dataclass(frozen=True)
class Yardstick:
    target: Target
    rungs: frozenset[Rung]
    mandatory: frozenset[Rung]

    @classmethod
    def of(cls, target: Target, catalogue: Catalogue) -> "Yardstick":
        asked = [
            (rung, requirement.mandatory)
            for requirement in target.requirements
            for rung in catalogue.rungs(requirement.competence)
            if rung.level <= requirement.level
        ]
        return cls(
            target, frozenset(rung for rung, _ in asked), frozenset(rung for rung, must in asked if must)
        )

    def measure(self, holdings: levels.Holdings) -> Match | None:
        """None when nothing that the role asks for has a confirmed level, not even 0."""
        confirmed = {rung: holdings.competence(int(rung.competence)).confirmed for rung in self.rungs}
        tags = [holdings.tag(int(tag)).confirmed for tag in self.target.tags]
        if all(level is None for level in (confirmed.values() or tags)):
            return None
        held = {rung for rung, level in confirmed.items() if rung.level <= (level or 0)}
        enough = len(held) >= self.target.threshold * len(self.rungs)
        # A role of tags alone would otherwise count as fully matched.
        share = len(held) / len(self.rungs) if self.rungs else sum(map(bool, tags)) / len(tags)
        return Match(share, enough and self.mandatory <= held and all(tags))


def months() -> list[dt.date]:
    """The months of which history is kept, by their first days. The last is this one."""
    found = [timezone.localdate().replace(day=1)]
    while len(found) < MONTHS:
        found.insert(0, (found[0] - DAY).replace(day=1))
    return found


def spans(yardsticks: Mapping[int, Yardstick]) -> Iterator[MatchSpan]:
    """The history of these people, by primary key. A month is measured only for those whom it changed."""
    kept, today = months(), timezone.localdate()
    changed: dict[dt.date, set[int]] = defaultdict(set)
    records = LevelRecord.objects.filter(person__in=yardsticks)
    for person, source, date, expires in records.values_list(
        "person", "source", "date", "expires"
    ).distinct():
        if source == levels.CONFIRMED and (date or kept[0]) <= today:
            changed[max(date or kept[0], kept[0]).replace(day=1)].add(person)
        if expires and expires < today:
            changed[max(expires + DAY, kept[0]).replace(day=1)].add(person)
    running: dict[int, MatchSpan] = {}
    for month, following in zip(kept, [*kept[1:], today + DAY], strict=True):
        if month not in changed:
            continue
        holdings = levels.holdings(changed[month], following - DAY)
        for person in changed[month]:
            if ended := running.pop(person, None):
                ended.until = month
                yield ended
            if match := yardsticks[person].measure(holdings[person]):
                running[person] = MatchSpan(
                    person_id=person, since=month, match=match.share, ready=match.ready
                )
    yield from running.values()
