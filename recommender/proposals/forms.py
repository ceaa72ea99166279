from typing import Any

from django import forms
from django.db.models import Count, Q
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from core import wording
from core.editing import RecordForm
from lms.actions.marks import Marking
from lms.forms.fields import RungsField, TagsField, rung_option
from recommender.marking.results import DEFAULT_CONFIDENCE
from recommender.models.proposals import MarkingRules, ProposalQuerySet
from recommender.proposals.card import Card

CONFIDENCES = sorted({0.95, 0.9, 0.8, 0.7, 0.6, DEFAULT_CONFIDENCE}, reverse=True)


class RulesForm(RecordForm):
    class Meta:
        model = MarkingRules
        fields = [
            "level_1_minutes",
            "level_2_minutes",
            "level_3_minutes",
            "tag_minutes",
            "highest_level",
            "max_age_years",
            "skip_overviews",
            "skip_narrow",
            "english_only",
            "own_technologies_only",
        ]
        labels = {
            "level_1_minutes": _("Shortest course for level 1 (minutes)"),
            "level_2_minutes": _("Shortest course for level 2 (minutes)"),
            "level_3_minutes": _("Shortest course for level 3 (minutes)"),
            "tag_minutes": _("Shortest course that teaches a tag (minutes)"),
            "max_age_years": _("Oldest course (years)"),
        }


class CorrectionForm(forms.Form):
    rungs = RungsField(label=_("Levels that it teaches"))
    taught = TagsField(
        label=_("Tags that it teaches"), help_text=_("Its subject, as in “Kotlin Fundamentals”.")
    )
    used = TagsField(label=_("Tags that it only uses"), help_text=_("A course on Java threads uses Java."))
    for_every_role = forms.BooleanField(
        label=_("Count it for every role"),
        required=False,
        help_text=_("Otherwise it counts only for roles whose technologies fit the tags above."),
    )

    def __init__(self, data: Any, card: Card) -> None:
        rungs = [rung_option(line.competence, level)[0] for line in card.main for level in line.mark.levels]
        used = card.proposal.learning_object.tag_marks.filter(taught=False).values_list(
            "tag__name", flat=True
        )
        initial = {
            "rungs": rungs,
            "taught": list(card.content.teaches),
            "used": sorted({*card.content.uses, *used}),
        }
        super().__init__(data, initial=initial)

    def marking(self) -> Marking:
        return Marking(**{name: self.cleaned_data[name] for name in ("rungs", "taught", "used")})


class BulkForm(forms.Form):
    confidence = forms.TypedChoiceField(
        label=_("Accept from a confidence of"),
        coerce=float,
        initial=DEFAULT_CONFIDENCE,
        widget=forms.RadioSelect,
    )

    def __init__(self, data: Any, proposals: ProposalQuerySet) -> None:
        super().__init__(data)
        counts = proposals.sure_at(CONFIDENCES[-1]).aggregate(
            **{f"from{at}": Count("pk", filter=Q(best_left__gte=each)) for at, each in enumerate(CONFIDENCES)}
        )
        self.has_any = any(counts.values())
        self.fields["confidence"].choices = [  # type: ignore[attr-defined]
            (each, _choice(each, counts[f"from{at}"])) for at, each in enumerate(CONFIDENCES)
        ]


def _choice(confidence: float, count: int) -> str:
    words = {"confidence": wording.percent(confidence), "count": f"{count:,}"}
    label = ngettext("%(confidence)s: %(count)s object", "%(confidence)s: %(count)s objects", count) % words
    return (
        gettext("%(choice)s (recommended)") % {"choice": label} if confidence == DEFAULT_CONFIDENCE else label
    )
