"""An object's marks and style as a set of facts, so that a decision is a difference that can be reversed."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from typing import Any, NamedTuple

from lms.models import STYLES, Competence, LearningObject, Mark, Tag, TagMark

RUNG, TAG, STYLE = "rung", "tag", "style"


class Fact(NamedTuple):
    kind: str
    key: Any  # a competence's or a tag's primary key, or a style's name
    value: Any  # the level, whether the tag is taught, or the suitability
    proposed: bool = False


Facts = Mapping[int, set[Fact]]  # by learning object


def read(objects: Collection[int]) -> Facts:
    found: dict[int, set[Fact]] = {pk: set() for pk in objects}
    for pk, _, fact in (*_rungs(objects), *_tags(objects)):
        found[pk].add(fact)
    for pk, *scores in LearningObject.objects.filter(pk__in=objects).values_list("pk", *STYLES):
        found[pk] |= {Fact(STYLE, *each) for each in zip(STYLES, scores, strict=True) if each[1] is not None}
    return found


def add(facts: Facts) -> None:
    """Never overwrites: where the object already says something about a rung, tag or style, that stays."""
    competences = Competence.objects.in_bulk({fact.key for _, fact in _of(RUNG, facts)})
    Mark.objects.bulk_create(
        [
            Mark(learning_object_id=pk, competence_id=fact.key, level=fact.value, proposed=fact.proposed)
            for pk, fact in _of(RUNG, facts)
            if fact.key in competences and fact.value in competences[fact.key].levels
        ],
        ignore_conflicts=True,
    )
    tags = Tag.objects.in_bulk({fact.key for _, fact in _of(TAG, facts)})
    TagMark.objects.bulk_create(
        [
            TagMark(learning_object_id=pk, tag_id=fact.key, taught=fact.value, proposed=fact.proposed)
            for pk, fact in _of(TAG, facts)
            if fact.key in tags
        ],
        ignore_conflicts=True,
    )
    for style, pks in _by_style(facts).items():
        LearningObject.objects.filter(pk__in=pks, **{style.key: None}).update(**{style.key: style.value})


def remove(facts: Facts) -> None:
    """Only what is still exactly so: a mark that a person or a file has given since is another fact."""
    Mark.objects.filter(pk__in=[row for pk, row, fact in _rungs(facts) if fact in facts[pk]]).delete()
    TagMark.objects.filter(pk__in=[row for pk, row, fact in _tags(facts) if fact in facts[pk]]).delete()
    for style, pks in _by_style(facts).items():
        LearningObject.objects.filter(pk__in=pks, **{style.key: style.value}).update(**{style.key: None})


def _rungs(objects: Collection[int]) -> list[tuple[int, int, Fact]]:
    marks = Mark.objects.filter(learning_object__in=objects)
    rows = marks.values_list("learning_object", "pk", "competence", "level", "proposed")
    return [(row[0], row[1], Fact(RUNG, *row[2:])) for row in rows]


def _tags(objects: Collection[int]) -> list[tuple[int, int, Fact]]:
    marks = TagMark.objects.filter(learning_object__in=objects)
    rows = marks.values_list("learning_object", "pk", "tag", "taught", "proposed")
    return [(row[0], row[1], Fact(TAG, *row[2:])) for row in rows]


def _of(kind: str, facts: Facts) -> Iterator[tuple[int, Fact]]:
    return ((pk, fact) for pk, own in facts.items() for fact in own if fact.kind == kind)


def _by_style(facts: Facts) -> dict[Fact, list[int]]:
    objects = defaultdict(list)
    for pk, fact in _of(STYLE, facts):
        objects[fact].append(pk)
    return objects
