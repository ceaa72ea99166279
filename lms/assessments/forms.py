import datetime as dt
from dataclasses import dataclass
from typing import Any

from django import forms
from django.db.models import Count
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from core.editing import RecordForm
from lms.actions.levels import Item
from lms.assessments.queries import renewals
from lms.assessments.rounds import ratings
from lms.forms.fields import DayInput
from lms.forms.held import Held, held_by
from lms.levels import CONFIRMED, SELF
from lms.models import Assessment, Competence, LevelRecord, Person, Round

MAX_EVIDENCE = 2000


class OpenRoundForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=200, help_text=_("Such as “Spring review”."))
    department = forms.ChoiceField(label=_("Who"), required=False)
    due = forms.DateField(
        label=_("Due date"),
        widget=DayInput,
        initial=lambda: timezone.localdate() + dt.timedelta(21),
        help_text=_("For both ratings. Reminders go out a week and a day before it."),
    )

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        sizes = dict(Person.objects.active().values_list("department").annotate(Count("pk")).order_by())
        field: Any = self.fields["department"]
        field.choices = [
            ("", f"{gettext('Everyone')} ({sum(sizes.values())})"),
            *((name, f"{name} ({size})") for name, size in sorted(sizes.items()) if name),
        ]


class RoundForm(RecordForm):
    class Meta:
        model = Round
        fields = ["name", "due"]
        widgets = {"due": DayInput}


class DecisionForm(forms.Form):
    """What holds for all the ticked levels of the inbox."""

    comment = forms.CharField(
        label=_("Comment"),
        required=False,
        max_length=MAX_EVIDENCE,
        help_text=_("Everyone whose level you select can read it."),
    )
    expires = forms.DateField(
        label=_("Valid until"),
        required=False,
        widget=DayInput,
        help_text=_("Empty keeps what each level shows."),
    )


@dataclass(frozen=True)
class Line:
    """One competence or tag of an assessment."""

    held: Held
    own: LevelRecord | None
    given: LevelRecord | None
    until: dt.date | None  # the present expiry, or after a lapse the end of a new term

    @property
    def name(self) -> str:
        return f"{self.held.kind}-{self.held.item.pk}"

    @property
    def differs(self) -> bool:
        return bool(self.own and self.given and self.own.level != self.given.level)


def lines_of(assessment: Assessment) -> list[Line]:
    """What the role asks for and the person holds, and whatever was rated before that changed."""
    own, given = ratings(assessment, SELF), ratings(assessment, CONFIRMED)
    held = {row.item: row for row in held_by(assessment.person)}
    items = [item for item, row in held.items() if row.target or row.standing.level or _has_story(row)]
    items = items or list(held)
    parents = set(Competence.objects.filter(children__retired=False).values_list("pk", flat=True))
    asked = [i for i in items if not (isinstance(i, Competence) and (i.retired or i.pk in parents))]
    rated = [item for item in [*own, *given] if item in held]
    renewed = renewals([assessment.person_id])
    return [
        Line(
            row,
            own.get(row.item),
            given.get(row.item),
            row.standing.expires or renewed.get((assessment.person_id, row.kind, row.item.pk)),
        )
        for row in (held[item] for item in dict.fromkeys([*asked, *rated]))
    ]


def _has_story(row: Held) -> bool:
    return bool(row.standing.self_rated or row.standing.lapsed_on)


class RatingForm(forms.Form):
    """A level and evidence for each line. A line without a level is left as it is."""

    def __init__(self, data: Any, lines: list[Line], *, by_manager: bool) -> None:
        super().__init__(data)
        self.lines = lines
        for line in lines:
            earlier = line.given if by_manager else line.own
            self.fields[line.name] = forms.TypedChoiceField(
                choices=_choices(line.held.item),
                coerce=int,
                empty_value=None,
                required=False,
                widget=forms.RadioSelect,
                initial=earlier.level if earlier else _suggested(line, by_manager),
            )
            about = {"item": line.held.item.name}
            label = gettext("Comment on %(item)s") if by_manager else gettext("Evidence for %(item)s")
            hint = gettext("Comment (optional)") if by_manager else gettext("Evidence (optional)")
            self.fields[f"{line.name}-evidence"] = forms.CharField(
                required=False,
                max_length=MAX_EVIDENCE,
                widget=forms.Textarea({"rows": 1, "aria-label": label % about, "placeholder": hint}),
                initial=earlier.evidence if earlier else "",
            )
            if by_manager and line.until:
                self.fields[f"{line.name}-expires"] = forms.DateField(
                    label=gettext("Valid until"),
                    required=False,
                    widget=DayInput,
                    initial=line.until,
                    help_text=gettext("Choose a later day to renew it. Empty means no end."),
                )

    def rows(self) -> list[dict[str, Any]]:
        return [
            {
                "line": line,
                "level": self[line.name],
                "evidence": self[f"{line.name}-evidence"],
                "expires": self[name] if (name := f"{line.name}-expires") in self.fields else None,
            }
            for line in self.lines
        ]

    def answers(self, suffix: str = "") -> dict[Item, Any]:
        """Of the lines that have a level."""
        rated = [line for line in self.lines if self.cleaned_data.get(line.name) is not None]
        return {line.held.item: self.cleaned_data.get(line.name + suffix) for line in rated}

    def clean(self) -> None:
        for line in self.lines:
            if self.cleaned_data.get(f"{line.name}-evidence") and self.cleaned_data.get(line.name, 0) is None:
                self.add_error(line.name, gettext("Choose a level to go with what you wrote."))


def _choices(item: Item) -> list[tuple[int, str]]:
    if isinstance(item, Competence) and item.levels != [1]:
        return [(0, gettext("Not held")), *((level, str(level)) for level in item.levels)]
    return [(0, gettext("Not held")), (1, gettext("Held"))]


def _suggested(line: Line, by_manager: bool) -> int | None:
    """A manager finds chosen only what both sides agree on already."""
    now = line.held.standing
    if by_manager:
        return now.confirmed if line.own and line.own.level == now.confirmed else None
    return now.level if now.basis else None
