from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from core.access import Actor
from core.editing import RecordForm
from core.widgets import Picker, ids_among
from lms.actions.courses import arrange_course, part_ids
from lms.actions.marks import Marking, replace_marks
from lms.forms.fields import MAX_CHOSEN, CurrencyField, DayInput, ListField, RungsField, TagsField
from lms.models import IN_HOUSE, STYLES, Course, LearningObject, Provider, name_key


class ProviderForm(RecordForm):
    class Meta:
        model = Provider
        fields = ["name", "url_pattern", "subscribed", "trusted"]


class MarkFields(forms.Form):
    rungs = RungsField(label=_("Competence levels that it teaches"))
    taught = TagsField(label=_("Tags that it teaches"), help_text=_("Its subject, such as Kotlin."))
    used = TagsField(
        label=_("Tags that it only uses"),
        help_text=_("A course on Java threads uses Java, but does not teach it."),
    )

    def marking(self) -> Marking:
        return Marking(*(self.cleaned_data[name] for name in ("rungs", "taught", "used")))


class BulkMarkForm(MarkFields):
    change = forms.ChoiceField(
        label=_("What to do"),
        choices=[("add", _("Add these marks, and keep the others")), ("remove", _("Remove these marks"))],
        initial="add",
        widget=forms.RadioSelect,
    )
    count = forms.IntegerField(widget=forms.HiddenInput)

    def clean(self) -> None:
        if not self.errors and not self.marking().in_words():
            raise forms.ValidationError(gettext("Choose at least one competence level or tag."))


class ProvidedForm(RecordForm):
    """Takes the provider by name, so that the first record can be made before any provider exists."""

    provider_name = forms.CharField(
        label=_("Provider"),
        max_length=200,
        initial=IN_HOUSE,
        widget=Picker("lookup_provider_names", create=True),
    )
    unique_for_provider: str

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk:
            self.initial["provider_name"] = self.instance.provider.name

    def provider_key(self) -> str:
        return name_key(self.cleaned_data.get("provider_name", ""))

    def clean(self) -> None:
        name = self.unique_for_provider
        siblings = type(self.instance).objects.filter(provider__key=self.provider_key())
        if siblings.filter(**{name: self.cleaned_data.get(name, "")}).exclude(pk=self.instance.pk).exists():
            self.add_error(
                name, gettext("This provider has another with the same value. Choose a different one.")
            )

    def save(self, commit: bool = True) -> Any:
        self.instance.provider = Provider.named(self.cleaned_data["provider_name"])
        return super().save()


def kind_field() -> forms.ChoiceField:
    choices = [("", _("Not given")), *LearningObject.Kind.choices]
    return forms.ChoiceField(label=_("Kind"), required=False, choices=choices)


class LearningObjectForm(MarkFields, ProvidedForm):
    unique_for_provider = "ident"

    kind = kind_field()

    class Meta:
        model = LearningObject
        fields = ["title", "ident", "kind", "url", "minutes", "minutes_estimated", "price", "currency"]
        fields += ["rating", "language", "difficulty", "released", "skills", "description", *STYLES]
        field_classes = {"currency": CurrencyField}
        widgets = {
            "released": DayInput,
            "skills": forms.Textarea({"rows": 2}),
            "description": forms.Textarea({"rows": 4}),
        }
        help_texts = {
            "ident": _("Imported files name the object by it."),
            "currency": _("Empty means the company's."),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk:
            tags = self.instance.tag_marks.select_related("tag")
            self.initial = {
                **self.initial,
                "rungs": [f"{mark.competence_id}:{mark.level}" for mark in self.instance.marks.all()],
                "taught": [mark.tag.name for mark in tags if mark.taught],
                "used": [mark.tag.name for mark in tags if not mark.taught],
            }

    def clean_language(self) -> str:
        return self.cleaned_data["language"].lower()

    def clean(self) -> None:
        super().clean()
        course = self.instance.course
        if course and self.provider_key() not in (course.provider.key, self.instance.provider.key):
            self.add_error(
                "provider_name", gettext("Take it out of the course %(course)s first.") % {"course": course}
            )

    def save(self, commit: bool = True) -> LearningObject:
        learning_object = super().save()
        replace_marks(learning_object, self.marking())
        return learning_object


class CourseForm(ProvidedForm):
    unique_for_provider = "title"

    parts = ListField(widget=forms.MultipleHiddenInput)
    add = forms.CharField(label=_("Add a part"), required=False, widget=Picker("lookup_learning_objects"))

    class Meta:
        model = Course
        fields = ["title"]

    def __init__(self, *args: Any, by: Actor, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.by = by
        self.initial["parts"] = part_ids(self.instance) if self.instance.pk else []

    def listed_parts(self) -> list[LearningObject]:
        ids = dict.fromkeys(ids_among(self["parts"].value() or [])[:MAX_CHOSEN])
        found = LearningObject.objects.select_related("course", "provider").in_bulk(ids)
        return [found[pk] for pk in ids if pk in found]

    def clean_parts(self) -> list[LearningObject]:
        parts = self.listed_parts()
        if len(parts) < len(self.cleaned_data["parts"]):
            raise forms.ValidationError(gettext("One of the parts no longer exists. Check the list."))
        for part in parts:
            if part.course and part.course != self.instance:
                raise forms.ValidationError(
                    gettext("%(part)s is a part of %(course)s. Take it out of that course first.")
                    % {"part": part, "course": part.course}
                )
        return parts

    def clean(self) -> None:
        super().clean()
        # Files name a course within its provider, so a mixed one would not survive export and import.
        for part in self.cleaned_data.get("parts", []):
            if part.provider.key != self.provider_key():
                self.add_error(
                    "parts",
                    gettext("%(part)s is from %(provider)s. A course and its parts have one provider.")
                    % {"part": part, "provider": part.provider},
                )

    def save(self, commit: bool = True) -> Course:
        course = super().save()
        arrange_course(course, self.cleaned_data["parts"], by=self.by)
        return course
