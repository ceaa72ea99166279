"""People keep a competence that they held through its parent when it is moved out from under it."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from datetime import date

from lms.frameworks.leaves import Leaves
from lms.models import Framework, LevelRecord


@contextmanager
def levels_kept(framework: Framework) -> Iterator[None]:
    """Around a change of the tree: copies a parent's records to the leaves that it loses."""
    before = Leaves(framework.competences.all())
    yield
    after = Leaves(framework.competences.all())
    records = LevelRecord.objects.filter(competence__framework=framework)
    recorded = set(records.order_by().values_list("competence", flat=True).distinct())
    lost = {
        parent: {leaf for leaf in before.of(parent) if _is_elsewhere(leaf, parent, after)}
        for parent in recorded & before.children.keys()
    }
    if not any(lost.values()):
        return
    by_owner = defaultdict(list)
    for record in records.order_by("pk"):
        by_owner[record.person_id, record.competence_id, record.source].append(record)
    copies = []
    for record in records.filter(competence__in=[pk for pk in lost if lost[pk]]).order_by("pk"):
        parent = record.competence_id or 0
        for leaf, level in before.at(parent, record.level):
            own = by_owner[record.person_id, leaf, record.source]
            if leaf in lost[parent] and not any(_outranks(each, record, level) for each in own):
                copies.append(kept := copy(record))
                kept.pk, kept.competence_id, kept.level = None, leaf, level
    LevelRecord.objects.bulk_create(copies)


def _is_elsewhere(leaf: int, parent: int, tree: Leaves) -> bool:
    return leaf in tree.levels and parent not in tree.above(leaf)


def _outranks(own: LevelRecord, inherited: LevelRecord, level: int) -> bool:
    is_later = (own.date or date.min, own.pk) > (inherited.date or date.min, inherited.pk)
    return is_later or own.level > level
