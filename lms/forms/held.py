"""A person's levels beside what their role asks for, as their page and the rating forms list them."""

from typing import NamedTuple

from lms.frameworks.leaves import Leaves
from lms.levels import Standing, holdings_of
from lms.models import Competence, Person, Requirement, Tag


class Held(NamedTuple):
    kind: str
    item: Competence | Tag
    standing: Standing
    target: int | None


def held_by(person: Person) -> list[Held]:
    """The role's competences by rank, other competences with a record, then tags."""
    holdings = holdings_of(person)
    targets = _targets(person)
    tag_targets = dict.fromkeys(Tag.objects.filter(profiles__people=person).values_list("pk", flat=True), 1)
    competences = Competence.objects.in_bulk([*targets, *holdings.competences])
    tags = Tag.objects.filter(pk__in=[*tag_targets, *holdings.tags])
    return [
        *(
            Held("competence", competences[pk], holdings.competence(pk), targets.get(pk))
            for pk in dict.fromkeys([*targets, *competences])
        ),
        *(Held("tag", tag, holdings.tag(tag.pk), tag_targets.get(tag.pk)) for tag in tags),
    ]


def _targets(person: Person) -> dict[int, int]:
    """A required parent stands for its leaves."""
    asked = Requirement.objects.filter(profile__people=person)
    tree = Leaves(Competence.objects.filter(framework__in=asked.values("competence__framework")))
    targets: dict[int, int] = {}
    for competence, level in asked.values_list("competence_id", "level"):
        for leaf, own in tree.at(competence, level):
            targets[leaf] = max(own, targets.get(leaf, 0))
    return targets
