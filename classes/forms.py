"""The class editor: the class, its sessions and its required skills."""

import datetime as dt
from typing import Any, cast

from django import forms
from django.db.models import Q
from django.db.models.functions import Lower
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from classes.models import Class, RequiredSkill, Session
from classes.topics import NO_TOPIC, TopicField, topic_value
from core.access import Role
from core.editing import RecordForm
from lms.forms.fields import DayInput
from lms.models import Person

MAX_SESSIONS = 100
MAX_SKILLS = 12
YEARS = range(2000, 2101)


def check_year(day: dt.date) -> None:
    if day.year not in YEARS:
        raise forms.ValidationError(gettext("Check the year."))


def check_distinct(skills: list[RequiredSkill]) -> None:
    if len({(skill.competence_id, skill.tag_id) for skill in skills}) < len(skills):
        raise forms.ValidationError(gettext("A skill is listed twice. Remove one of the two."))


def check_within(session: Session, klass: Class) -> None:
    first, last = klass.starts, klass.ends
    if first and last and not first <= timezone.localdate(session.starts_at) <= last:
        raise forms.ValidationError(gettext("This is outside the class's first and last day."))


class ClassForm(RecordForm):
    subject = TopicField(
        courses=True,
        label=_("Topic"),
        help_text=_("A competence at a level, a tag or a course. Those who complete the class gain it."),
    )
    starts = forms.DateField(label=_("First day"), widget=DayInput(), validators=[check_year])
    ends = forms.DateField(label=_("Last day"), widget=DayInput(), validators=[check_year])
    minimum_grade = forms.FloatField(
        label=_("Minimum grade (%)"),
        min_value=0,
        max_value=100,
        help_text=_("How much of the required skills someone must hold to join. At 0, anyone may."),
    )

    class Meta:
        model = Class
        fields = [
            "title",
            "description",
            "manager",
            "starts",
            "ends",
            "seats",
            "minimum_grade",
            "fit",
            "cancelled",
        ]
        widgets = {"description": forms.Textarea({"rows": 3}), "fit": forms.RadioSelect}
        help_texts = {"fit": _("This orders suggestions and requests. It keeps nobody out.")}

    def __init__(self, *args: Any, by: Person, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["minimum_grade"] = f"{self.instance.minimum_grade * 100:g}"
        if self.instance.pk:
            self.initial["subject"] = topic_value(self.instance)
        else:
            self.instance.manager = self.initial["manager"] = by
            del self.fields["cancelled"]
        if by.has_role(Role.HR):
            teachers = Person.objects.active().filter(
                Q(is_teacher=True) | Q(is_hr=True) | Q(is_superuser=True)
            )
            field = cast(forms.ModelChoiceField, self.fields["manager"])
            # Not by the index of names, through which SQLite would fetch everyone singly.
            field.queryset = teachers.order_by(Lower("name"), "pk")
        else:
            del self.fields["manager"]

    def clean_minimum_grade(self) -> float:
        return self.cleaned_data["minimum_grade"] / 100

    def clean(self) -> None:
        super().clean()
        for name, value in (NO_TOPIC | {"course": None} | self.cleaned_data.get("subject", {})).items():
            setattr(self.instance, name, value)


class SkillForm(forms.ModelForm):
    subject = TopicField(courses=False, label=_("Skill"))

    field_order = ["subject", "weight"]

    class Meta:
        model = RequiredSkill
        fields = ["weight"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["subject"] = topic_value(self.instance)

    def clean(self) -> None:
        super().clean()
        for name, value in (NO_TOPIC | self.cleaned_data.get("subject", {})).items():
            setattr(self.instance, name, value)


class Rows(forms.BaseInlineFormSet):
    def kept(self) -> list[Any]:
        return [
            form
            for form in self.forms
            if form.cleaned_data and not form.cleaned_data.get("DELETE") and not form.errors
        ]

    def add_fields(self, form: Any, index: int | None) -> None:
        super().add_fields(form, index)
        form.fields["DELETE"].label = _("Remove")


class SkillRows(Rows):
    def clean(self) -> None:
        check_distinct([form.instance for form in self.kept()])


class SessionForm(forms.ModelForm):
    starts_at = forms.DateTimeField(
        label=_("Starts"),
        widget=forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M"),
        validators=[check_year],
    )

    class Meta:
        model = Session
        fields = ["starts_at", "minutes", "place"]


class SessionRows(Rows):
    def clean(self) -> None:
        for form in self.kept():
            try:
                check_within(form.instance, self.instance)
            except forms.ValidationError as error:
                form.add_error("starts_at", error)


SkillFormSet = forms.inlineformset_factory(
    Class, RequiredSkill, SkillForm, SkillRows, extra=1, max_num=MAX_SKILLS, validate_max=True
)
SessionFormSet = forms.inlineformset_factory(
    Class, Session, SessionForm, SessionRows, extra=1, max_num=MAX_SESSIONS, validate_max=True
)
