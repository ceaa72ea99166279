"""The two-minute self-rating."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from core.access import Role, allow
from core.pages import posted
from lms.access import me
from lms.actions.levels import rate_self
from lms.frameworks.leaves import leaves_of
from lms.levels import COMPLETION, SELF, Holdings, Standing, holdings_of
from lms.models import ECF, Competence, Profile, Requirement, Tag

ECF_LEVELS = {
    1: _("I do simple tasks, with someone to guide me"),
    2: _("I work on my own, on familiar problems"),
    3: _("I solve new, hard problems, and colleagues ask my advice"),
    4: _("I lead this work across teams, and answer for its results"),
    5: _("I set the direction for the whole organisation"),
}


def level_choices(competence: Competence) -> list[tuple[int, str]]:
    if competence.levels == [1]:
        return [(0, gettext("Not yet")), (1, gettext("I can do this"))]
    meanings = ECF_LEVELS if competence.framework.slug == ECF else {}
    choices = [(0, gettext("Not yet") if competence.levels[0] == 1 else gettext("Not yet at these levels"))]
    for level in competence.levels:
        name = gettext("Level %(level)s") % {"level": level}
        choices.append((level, f"{name}: {meanings[level]}" if level in meanings else name))
    return choices


def own_view(standing: Standing) -> int:
    """Completions stay out of it: saved as a rating, they could no longer be undone."""
    return standing.level if standing.basis == SELF else standing.self_rated or 0


class RatingForm(forms.Form):
    """Asks about all that nobody has confirmed; a confirmed level outranks any self-rating."""

    def __init__(
        self, data: Any, competences: Sequence[Competence], tags: Sequence[Tag], held: Holdings
    ) -> None:
        super().__init__(data)
        self.held = held
        self.standings: dict[Competence | Tag, Standing] = {
            **{competence: held.competence(competence.pk) for competence in competences},
            **{tag: held.tag(tag.pk) for tag in tags},
        }
        self.confirmed = {item: now for item, now in self.standings.items() if now.confirmed is not None}
        self.competences = [competence for competence in competences if competence not in self.confirmed]
        self.tags = [tag for tag in tags if tag not in self.confirmed]
        self.shown = {item: self._shown(item) for item in self.standings if item not in self.confirmed}
        for competence in self.competences:
            self.fields[f"competence-{competence.pk}"] = self._level_field(competence)
        if self.tags:
            self.fields["tags"] = forms.TypedMultipleChoiceField(
                label=gettext("Which of these can you work with already?"),
                choices=[(tag.pk, tag.name) for tag in self.tags],
                initial=[tag.pk for tag in self.tags if self.shown[tag]],
                coerce=int,
                required=False,
                widget=forms.CheckboxSelectMultiple,
            )

    def _shown(self, item: Competence | Tag) -> int:
        defined = item.levels if isinstance(item, Competence) else [1]
        return max((level for level in defined if level <= own_view(self.standings[item])), default=0)

    def _level_field(self, competence: Competence) -> forms.Field:
        standing, hint = self.standings[competence], competence.description
        if standing.basis == COMPLETION:
            counted = gettext("What you completed counts as level %(level)s, even if you choose less.")
            hint = f"{hint} {counted % {'level': standing.level}}"
        return forms.TypedChoiceField(
            label=str(competence),
            help_text=hint,
            choices=level_choices(competence),
            initial=self.shown[competence],
            coerce=int,
            widget=forms.RadioSelect,
        )

    def news(self) -> dict[Competence | Tag, int]:
        """The answers that the person's record does not hold yet."""
        answers: dict[Competence | Tag, int] = {
            **{each: self.cleaned_data[f"competence-{each.pk}"] for each in self.competences},
            **{tag: int(tag.pk in self.cleaned_data["tags"]) for tag in self.tags},
        }
        return {
            item: level
            for item, level in answers.items()
            if level != self.shown[item] or not self.standings[item].basis or not self.held.assessed
        }


@allow(Role.EMPLOYEE)
def rate_for_target(request: HttpRequest) -> HttpResponse:
    target = me(request).profile
    if target is None or target.retired:
        return redirect("rate_for_all_roles")
    return _rate(request, target, back=reverse("my_plan"))


@allow(Role.EMPLOYEE)
def rate_for_role(request: HttpRequest, pk: int) -> HttpResponse:
    role = get_object_or_404(Profile.objects.visible_to(me(request)), pk=pk, retired=False)
    return _rate(request, role, back=reverse("try_role", args=[pk]))


@allow(Role.EMPLOYEE)
def rate_for_all_roles(request: HttpRequest) -> HttpResponse:
    return _rate(request, None, back=reverse("closest_roles"))


def _rate(request: HttpRequest, role: Profile | None, back: str) -> HttpResponse:
    person = me(request)
    if role:
        asked = Requirement.objects.filter(profile=role).select_related("competence__framework")
        competences, tags = [requirement.competence for requirement in asked], list(role.tags.all())
    else:
        competences = list(Competence.objects.filter(requirements__profile__retired=False).distinct())
        tags = list(Tag.objects.filter(profiles__retired=False).distinct())
    form = RatingForm(posted(request), leaves_of(competences), tags, holdings_of(person))
    if form.is_valid():
        rate_self(person, form.news(), by=person)
        messages.success(request, gettext("Your self-rating is saved. Plans now start from it."))
        return redirect(back)
    return render(request, "recommender/rating.html", {"form": form, "role": role, "back": back})
