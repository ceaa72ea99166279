"""Which topics of classes a plan has use for."""

from collections.abc import Collection
from typing import Any, NamedTuple

from django.db.models import Q

from recommender.api import NamedSkill, Plan, PlanStep


class Topic(NamedTuple):
    """A rung, a tag or a course, under the names of the columns that hold it."""

    competence_id: int | None = None
    level: int | None = None
    tag_id: int | None = None
    course_id: int | None = None

    @classmethod
    def of(cls, row: Any) -> "Topic":
        return cls(row.competence_id, row.level, row.tag_id, row.course_id)

    @property
    def key(self) -> str:
        return ":".join(str(part or "") for part in self)


def near_any_of(topics: Collection[Topic]) -> Q:
    """On their competences at any level, tags or courses: far quicker to build than a term for each."""
    columns = ("competence_id", "tag_id", "course_id")
    ids = {name: {getattr(topic, name) for topic in topics} - {None} for name in columns}
    return Q(*((f"{name}__in", pks) for name, pks in ids.items()), _connector=Q.OR)


class Want(NamedTuple):
    name: str
    step: PlanStep | None  # none where the role asks for it and the catalogue cannot deliver it
    later: bool  # a lower level of the competence is still to be reached


def wants(plan: Plan) -> dict[Topic, Want]:
    """In the order of the plan, with what it cannot deliver last."""
    skills: list[tuple[NamedSkill, PlanStep | None]] = [
        (skill, step) for step in plan.steps for skill in step.delivers
    ]
    skills += [(gap.skill, None) for gap in plan.uncovered]
    topics = [_topic(skill) for skill, _ in skills]
    found = {
        topic: Want(skill.name, step, any(_comes_before(other, topic) for other in topics))
        for topic, (skill, step) in zip(topics, skills, strict=True)
    }
    for step in plan.steps:
        if course := step.learning_object.course:
            found.setdefault(Topic(course_id=course.pk), Want(course.title, step, later=False))
    last = len(plan.steps) + 1
    return dict(sorted(found.items(), key=lambda item: item[1].step.number if item[1].step else last))


def _topic(skill: NamedSkill) -> Topic:
    if skill.competence:
        return Topic(skill.competence.pk, skill.level)
    return Topic(tag_id=skill.tag.pk if skill.tag else None)


def _comes_before(one: Topic, other: Topic) -> bool:
    return one.competence_id == other.competence_id and (one.level or 0) < (other.level or 0)
