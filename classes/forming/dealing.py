"""From stored needs and classes to the optimiser, and back."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np
from django.utils import timezone

from classes.formation.arrays import Flags
from classes.formation.measures import Fit
from classes.formation.network import Cohort
from classes.formation.optimiser import form_classes
from classes.formation.rosters import UNPLACED
from classes.forming.models import Demand, Placement
from classes.forming.room import SPOKEN_FOR, spare_seats
from classes.grades import eligible
from classes.models import Class, Membership, Trust
from classes.suggestions import evidence

State = Membership.State


def deal(demand: Demand, viewer: int | None) -> list[Placement]:
    """One unsaved row for everyone who needs the topic and has no seat or invitation."""
    classes = list(demand.classes().upcoming().prefetch_related("skills").order_by("starts", "pk"))
    column = {klass.pk: number for number, klass in enumerate(classes)}
    history = list(Membership.objects.filter(klass__in=demand.classes().current()).order_by("pk"))
    served = {row.person_id: row.klass_id for row in history if row.state in SPOKEN_FOR}
    # Whoever has only a place on a waiting list is not served: another class may have a seat.
    staying = {person: column[klass] for person, klass in served.items() if klass in column}
    active = demand.needs.filter(person__is_active=True).order_by("person")
    needs = [need for need in active if need.person_id not in served]
    if not needs:
        return []
    row_of = {need.person_id: row for row, need in enumerate(needs)}
    spare = list(spare_seats(classes).values())

    skilled = _skilled(list(row_of), classes)
    allowed = skilled.copy()
    asked = defaultdict(list)
    for past in history:
        if past.person_id in row_of and past.klass_id in column:
            row = row_of[past.person_id]
            if past.state in (State.LEFT, State.DECLINED):
                allowed[row, column[past.klass_id]] = False
            else:
                needs[row].since = min(needs[row].since, timezone.localdate(past.since))
                if past.state == State.REQUESTED:
                    asked[column[past.klass_id]].append(row)
    for number, rows in asked.items():
        # People get the class that they asked for, where it has room for all who did.
        for row in rows if len(rows) <= spare[number] else ():
            if allowed[row, number]:
                allowed[row] = np.arange(len(classes)) == number

    sitting = Counter(staying.values())
    _leave_surplus_empty(allowed, spare, in_use={*sitting, *asked})
    roster = form_classes(
        _cohort([*row_of, *staying], classes, viewer),
        [seats + sitting[number] for number, seats in enumerate(spare)],
        eligible=np.vstack([allowed, np.ones((len(staying), len(classes)), bool)]),
        seated=[UNPLACED] * len(needs) + list(staying.values()),
        need=[need.degree for need in needs] + [0] * len(staying),
        waited=[-need.since.toordinal() for need in needs] + [0] * len(staying),
        seed=demand.pk,
    )
    return [
        Placement(
            person_id=need.person_id,
            klass=None if roster[row] == UNPLACED else classes[roster[row]],
            state=_state(roster[row] != UNPLACED, skilled[row].any(), allowed[row].any()),
            degree=need.degree,
            since=need.since,
        )
        for row, need in enumerate(needs)
    ]


def _leave_surplus_empty(allowed: Flags, spare: list[int], in_use: set[int]) -> None:
    """Where classes would be under half full, close the latest ones that nobody needs for a seat."""
    people = len(allowed)
    if 2 * people >= sum(spare):
        return
    within_reach = allowed @ np.array(spare)
    for number in reversed(range(len(spare))):
        takers = allowed[:, number]
        # Whoever can still choose among as many seats as there are people is sure of one.
        if number not in in_use and (within_reach[takers] - spare[number] >= people).all():
            within_reach[takers] -= spare[number]
            allowed[:, number] = False


def _skilled(people: list[int], classes: Sequence[Class]) -> Flags:
    """People by classes. Classes that require the same are checked once."""
    columns: dict[object, list[bool]] = {}
    ids = np.array(people)
    table = np.ones((len(people), len(classes)), bool)
    for number, klass in enumerate(classes):
        if klass.minimum_grade:
            skills = [
                (each.competence_id, each.level, each.tag_id, each.weight) for each in klass.skills.all()
            ]
            terms = klass.minimum_grade, *skills
            if terms not in columns:
                able = eligible(people, klass)
                columns[terms] = [person in able for person in people]
            table[:, number] = columns[terms]
        table[:, number] &= np.not_equal(ids, klass.manager_id or 0)
    return table


def _cohort(people: list[int], classes: Sequence[Class], viewer: int | None) -> Cohort:
    known = evidence.reputations(people, viewer)
    learners = evidence.learners(people, known)
    views: dict[int, dict[tuple[int, int], float]] = defaultdict(dict)
    for rater, rated, value in Trust.objects.filter(rated__in=known).values_list("rater", "rated", "value"):
        if rater in learners and rater != viewer:
            views[rated][rater, rated] = value
    # Where few of these people have rated someone, whom they are put with would give a rating away.
    trust = {
        pair: value for own in views.values() if len(own) >= evidence.CROWD for pair, value in own.items()
    }
    fit = Counter(klass.fit for klass in classes).most_common(1)[0][0]
    return Cohort.of(list(learners.values()), trust, Fit(fit))


def _state(placed: bool, skilled: bool, allowed: bool) -> str:
    if placed:
        return Placement.State.PLACED
    if not skilled:
        return Placement.State.BELOW_GRADE
    return Placement.State.NO_SEAT if allowed else Placement.State.SAID_NO
