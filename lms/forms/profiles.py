"""The role editor: the profile, and a row for each competence that it asks for."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from core.editing import RecordForm
from core.models import AuditEntry
from core.widgets import Picker, ids_among
from lms.forms.fields import TagsField
from lms.models import Competence, Profile, Tag

# Programming and testing are learnt in some technology, so a course in a foreign one is of little use.
STACKED = ("B.1", "B.3")


class ProfileForm(RecordForm):
    tag_names = TagsField(
        label=_("Technologies and subjects"),
        help_text=_("Tags that the role needs, such as Java. Type a new one and press Enter."),
    )
    add = forms.CharField(label=_("Add a competence"), required=False, widget=Picker("lookup_competences"))

    class Meta:
        model = Profile
        fields = ["name", "description", "threshold"]
        widgets = {"description": forms.Textarea({"rows": 2})}
        labels = {"threshold": _("Ready for the role at (%)")}
        help_texts = {
            "threshold": _(
                "At 80, someone is ready once they hold 8 of every 10 levels that the role asks for. "
                "Plans leave out the least important ones, but never a mandatory one."
            )
        }

    def __init__(self, *args: Any, source: Profile | None, **kwargs: Any) -> None:
        """`source` is the profile being edited or copied."""
        super().__init__(*args, **kwargs)
        if source:
            self.initial = {
                **self.initial,
                "description": source.description,
                "threshold": f"{source.threshold.normalize():f}",
                "tag_names": [tag.name for tag in source.tags.all()],
            }
            if not self.instance.pk:
                self.initial["name"] = gettext("%(name)s (copy)") % {"name": source.name}

    def save(self, commit: bool = True) -> Profile:
        profile = super().save()
        profile.tags.set(Tag.named(self.cleaned_data["tag_names"]).values())
        return profile


class RequirementForm(forms.Form):
    competence = forms.ModelChoiceField(Competence.objects.all(), widget=forms.HiddenInput({"data-id": True}))
    rank = forms.IntegerField(min_value=1, widget=forms.HiddenInput)
    level = forms.TypedChoiceField(label=_("Target level"), coerce=int)
    mandatory = forms.BooleanField(label=_("Mandatory"), required=False)
    stack = TagsField(label=_("Count only learning that teaches or uses one of"))

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.subject: Competence | None = self.initial.get("competence")
        if self.is_bound:
            self.subject = Competence.objects.filter(pk__in=ids_among([self["competence"].data])).first()
        self.stacked = bool(self.subject and self.subject.reference in STACKED)
        level: Any = self.fields["level"]
        level.choices = [(n, n) for n in self.subject.levels] if self.subject else []


class BaseRequirementFormSet(forms.BaseFormSet):
    deletion_widget = forms.HiddenInput
    instance: Profile

    def by_rank(self) -> list[RequirementForm]:
        return sorted(self.forms, key=lambda form: ids_among([form["rank"].value()]))

    def kept(self) -> list[dict[str, Any]]:
        return [row for row in (form.cleaned_data for form in self.forms) if row and not row.get("DELETE")]

    def clean(self) -> None:
        if any(self.errors):
            return
        competences = [row["competence"] for row in self.kept()]
        if len(set(competences)) < len(competences):
            raise forms.ValidationError(gettext("A role can ask for each competence only once."))

    def save(self) -> None:
        rows = self.kept()
        self.instance.requirements.exclude(competence__in=[row["competence"] for row in rows]).delete()
        # Gaps close, and competences that a file ranked equal stay equal.
        ranks = sorted({row["rank"] for row in rows})
        for row in rows:
            values = {
                "level": row["level"],
                "mandatory": row["mandatory"],
                "rank": ranks.index(row["rank"]) + 1,
            }
            requirement, _new = self.instance.requirements.update_or_create(
                defaults=values, competence=row["competence"]
            )
            requirement.stack.set(Tag.named(row["stack"]).values())


RequirementFormSet = forms.formset_factory(
    RequirementForm, BaseRequirementFormSet, extra=0, can_delete=True, validate_max=True
)


def requirement_rows(profile: Profile) -> list[dict[str, Any]]:
    """Stacks are preselected until someone has edited the profile: after that, an empty one is meant."""
    edited = AuditEntry.objects.filter(
        target_type="lms.profile", target_id=str(profile.pk), verb__in=["created", "changed"]
    ).exclude(actor=None)
    offered = [] if edited.exists() else [tag.name for tag in profile.tags.all()]
    return [
        {
            "competence": asked.competence,
            "rank": asked.rank,
            "level": asked.level,
            "mandatory": asked.mandatory,
            "stack": [tag.name for tag in asked.stack.all()]
            or (offered if asked.competence.reference in STACKED else []),
        }
        for asked in profile.requirements.select_related("competence__framework").prefetch_related("stack")
    ]
