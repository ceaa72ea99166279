"""A parent stands for the leaves below it: in roles, in marks and in people's levels."""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import QuerySet

from lms.models import Competence


class Leaves:
    """Made in one query, of competences that include everything below those asked about."""

    def __init__(self, competences: QuerySet[Competence]) -> None:
        self.levels: dict[int, list[int]] = {}
        self.parents: dict[int | None, int | None] = {}
        self.children: dict[int | None, list[int]] = defaultdict(list)
        in_use = competences.filter(retired=False).order_by("position", "pk")
        for pk, parent, levels in in_use.values_list("pk", "parent_id", "levels"):
            self.levels[pk], self.parents[pk] = levels, parent
            self.children[parent].append(pk)

    def of(self, competence: int) -> list[int]:
        """In reading order. A leaf stands for itself, unless it is retired."""
        found, ahead = [], [competence]
        while ahead:
            member = ahead.pop()
            if below := self.children.get(member):
                ahead += [child for child in reversed(below) if child != competence]
            elif member in self.levels:
                found.append(member)
        return found

    def above(self, competence: int) -> list[int]:
        found = [competence]
        while (parent := self.parents.get(found[-1])) and parent not in found:
            found.append(parent)
        return found[1:]

    def at(self, competence: int, level: int) -> list[tuple[int, int]]:
        """Each leaf with its highest level up to `level`, or its first if they all lie above."""
        if not level:
            return [(leaf, 0) for leaf in self.of(competence)]
        return [
            (leaf, max((own for own in self.levels[leaf] if own <= level), default=self.levels[leaf][0]))
            for leaf in self.of(competence)
        ]


def leaves_of(competences: Iterable[Competence]) -> list[Competence]:
    """Each once, in the order given."""
    asked = list(competences)
    leaves = Leaves(Competence.objects.filter(framework__in={each.framework_id for each in asked}))
    pks = list(dict.fromkeys(leaf for each in asked for leaf in leaves.of(each.pk)))
    stored = Competence.objects.in_bulk(pks)
    return [stored[pk] for pk in pks]
