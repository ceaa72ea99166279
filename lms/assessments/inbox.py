"""Levels that wait for a manager's word, and giving it for many at once."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from django.db import transaction
from django.db.models import Max, QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from core import notices
from core.access import Actor, ensure
from core.errors import Refused
from core.wording import shortened
from lms.actions.levels import Item, confirm_levels, item_of, may_confirm, recorded_since
from lms.assessments.queries import claims, renewals
from lms.levels import Standing, holdings
from lms.models import Competence, LevelRecord, Person


@dataclass(frozen=True)
class Claim:
    """One competence or tag of one person, with all the evidence that waits, highest first."""

    person: Person
    records: list[LevelRecord]
    standing: Standing
    seen: int
    # A level that had an end gets one again, so that a bulk click does not make a certificate last for ever.
    until: dt.date | None

    @property
    def item(self) -> Item:
        return item_of(self.records[0])

    @property
    def kind(self) -> str:
        return "tag" if self.records[0].tag_id else "competence"

    @property
    def key(self) -> str:
        return f"{self.person.pk}-{self.kind}-{self.item.pk}"

    @property
    def level(self) -> int:
        return self.records[0].level

    @property
    def choices(self) -> list[int]:
        """What can be confirmed: the claim, or less but still a step up."""
        defined = self.item.levels if isinstance(self.item, Competence) else []
        return [
            self.level,
            *(n for n in reversed(defined) if (self.standing.confirmed or 0) < n < self.level),
        ]


@dataclass(frozen=True)
class Decision:
    person_id: int
    key: str  # Claim.key
    level: int | None  # None turns the claim down
    seen: int  # Claim.seen


@dataclass
class Outcome:
    confirmed: int = 0
    lowered: int = 0
    turned_down: int = 0
    # Decided by someone else, or given new evidence, since they were shown. These were left alone.
    overtaken: list[Decision] = field(default_factory=list)


def claims_of(
    people: Sequence[Person], among: QuerySet[LevelRecord] | None = None
) -> dict[Person, list[Claim]]:
    """In the order given, in a fixed number of queries. `among` are `claims` that include these people's."""
    by_pk = {person.pk: person for person in people}
    own = LevelRecord.objects.filter(person__in=by_pk)
    seen = dict(own.values_list("person").annotate(Max("pk")))
    held = holdings(list(by_pk))
    waiting = claims(Person.objects.filter(pk__in=by_pk)) if among is None else among.filter(person__in=by_pk)
    renewed = renewals(by_pk)
    grouped: dict[tuple[int, Item], list[LevelRecord]] = defaultdict(list)
    for record in waiting.select_related("competence__framework", "tag", "learning_object"):
        grouped[record.person_id, item_of(record)].append(record)
    found: dict[Person, list[Claim]] = {person: [] for person in people}
    for (pk, item), records in grouped.items():
        standing = held[pk].competence(item.pk) if isinstance(item, Competence) else held[pk].tag(item.pk)
        records.sort(key=lambda record: (-record.level, -record.pk))
        until = records[0].expires or renewed.get((pk, "tag" if records[0].tag_id else "competence", item.pk))
        found[by_pk[pk]].append(Claim(by_pk[pk], records, standing, seen.get(pk, 0), until))
    return {
        person: sorted(each, key=lambda claim: (claim.kind, claim.item.name))
        for person, each in found.items()
        if each
    }


@transaction.atomic
def decide(
    decisions: Iterable[Decision], *, by: Actor, comment: str = "", expires: dt.date | None = None
) -> Outcome:
    """Confirm, lower or turn down. Turning down confirms again what was confirmed, or "not held"."""
    by_person: dict[int, dict[str, Decision]] = defaultdict(dict)
    for decision in decisions:
        by_person[decision.person_id][decision.key] = decision
    people = list(Person.objects.active().visible_to(by).filter(pk__in=by_person).order_by("pk"))
    ensure(all(may_confirm(person, by) for person in people))
    waiting = {claim.key: claim for each in claims_of(people).values() for claim in each}
    outcome = Outcome()
    for asked in by_person.values():
        outcome.overtaken += [asked.pop(key) for key in list(asked) if key not in waiting]
    for person in people:
        pairs = [(waiting[key], decision) for key, decision in by_person[person.pk].items()]
        if pairs := _still_current(person, pairs, outcome):
            _record(person, pairs, outcome, by, comment, expires)
    return outcome


Pairs = list[tuple[Claim, Decision]]


def _still_current(person: Person, pairs: Pairs, outcome: Outcome) -> Pairs:
    oldest = min((decision.seen for _claim, decision in pairs), default=0)
    newer = recorded_since(person, {claim.item for claim, _decision in pairs}, oldest)
    last = {item_of(record): record.pk for record in newer}
    outcome.overtaken += [decision for claim, decision in pairs if last.get(claim.item, 0) > decision.seen]
    return [(claim, decision) for claim, decision in pairs if last.get(claim.item, 0) <= decision.seen]


def _record(
    person: Person, pairs: Pairs, outcome: Outcome, by: Actor, comment: str, expires: dt.date | None
) -> None:
    levels, evidence, until = {}, {}, {}
    for claim, decision in pairs:
        item, claimed = claim.item, {"level": claim.level}
        if decision.level is None:
            levels[item], until[item] = claim.standing.confirmed or 0, claim.standing.expires
            verdict = (
                _("Turned down.") if claim.kind == "tag" else _("Level %(level)s turned down.") % claimed
            )
            outcome.turned_down += 1
        elif decision.level in claim.choices:
            lowered = decision.level < claim.level
            levels[item], until[item] = decision.level, expires or claim.until
            verdict = _("Lowered from level %(level)s.") % claimed if lowered else ""
            outcome.lowered += lowered
            outcome.confirmed += not lowered
        else:
            raise Refused(
                _("Level %(level)s of %(item)s is not one that waits. Set it on the person's own page.")
                % {"level": decision.level, "item": item}
            )
        evidence[item] = f"{verdict} {comment}".strip()
    records = confirm_levels(person, levels, by=by, evidence=evidence, expires=until)
    agreed = sum(decision.level == claim.level for claim, decision in pairs)
    if len(pairs) == 1:
        text = _("%(name)s is confirmed.") if agreed else _("%(name)s was lowered or turned down.")
        text %= {"name": shortened(pairs[0][0].item.name, 100)}
    else:
        text = _("%(agreed)s of your %(total)s waiting levels were confirmed in full.")
        text %= {"agreed": agreed, "total": len(pairs)}
    url = reverse("timeline", args=[person.pk])
    notices.send([notices.Message(person.pk, f"levels-decided-{records[0].pk}", text, url)])
