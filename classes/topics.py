"""One picker for a rung, a tag or a course. Its values read rung:12:2, tag:5 and course:3."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from classes.models import Class, RequiredSkill
from core.widgets import Picker, ids_among
from lms.forms.fields import rung_option
from lms.models import Competence, Course, Tag

# A model's fields, by name, for one topic.
Topic = dict[str, Any]
NO_TOPIC: Topic = {"competence": None, "level": None, "tag": None}


def topic_value(record: Class | RequiredSkill) -> str:
    if record.competence_id:
        return f"rung:{record.competence_id}:{record.level}"
    if record.tag_id:
        return f"tag:{record.tag_id}"
    return f"course:{record.course_id}" if isinstance(record, Class) and record.course_id else ""


def find_topic(value: str) -> Topic:
    """Empty if there is no such topic."""
    kind, *rest = value.split(":")
    match kind, ids_among(rest):
        case "rung", [pk, level]:
            competence = Competence.objects.filter(pk=pk).first()
            return (
                {"competence": competence, "level": level}
                if competence and level in competence.levels
                else {}
            )
        case "tag", [pk]:
            return {"tag": tag} if (tag := Tag.objects.filter(pk=pk).first()) else {}
        case "course", [pk]:
            return {"course": course} if (course := Course.objects.filter(pk=pk).first()) else {}
    return {}


class TopicPicker(Picker):
    def chosen(self, values: list[str]) -> Iterable[tuple[Any, str]]:
        for value in values:
            if topic := find_topic(value):
                is_rung = "competence" in topic
                yield value, rung_option(**topic)[1] if is_rung else str(topic.get("tag") or topic["course"])


class TopicField(forms.CharField):
    def __init__(self, *, courses: bool, **kwargs: Any) -> None:
        super().__init__(widget=TopicPicker("lookup_topics" if courses else "lookup_skills"), **kwargs)
        self.courses = courses

    def clean(self, value: Any) -> Topic:
        topic = find_topic(super().clean(value))
        if not topic or ("course" in topic and not self.courses):
            raise forms.ValidationError(_("Choose one of the suggestions."))
        return topic
