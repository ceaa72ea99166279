from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from core.access import Role, allow
from core.errors import Refused
from core.pages import posted
from lms.access import me
from lms.models import STYLES, Person
from recommender.finding import actions, api
from recommender.finding.forms import QuestionsForm, ScoresForm, TutorForm, WeightsForm
from recommender.finding.words import LABELS
from recommender.models.preferences import CriterionWeights, Tutorship
from recommender.ranking.taste import CRITERIA, DEFAULT_WEIGHTS


@allow(Role.EMPLOYEE)
def my_preferences(request: HttpRequest) -> HttpResponse:
    """Three forms on one page. The pressed button names the one that was sent."""
    person, part = me(request), request.POST.get("save")
    own_weights = _weights(person)
    scores = ScoresForm(request.POST if part == "scores" else None, initial=_scores(person))
    weights = WeightsForm(request.POST if part == "weights" else None, initial=own_weights or _company())
    tutor = TutorForm(request.POST if part == "tutor" else None)
    if scores.is_valid():
        actions.set_style_scores(person, scores.cleaned_data, by=person)
        return _saved(request, _("Your style preference is saved."))
    if weights.is_valid():
        actions.set_own_weights(person, weights.cleaned_data, by=person)
        return _saved(request, _("Your weights are saved."))
    if tutor.is_valid():
        try:
            actions.set_tutor(person, tutor.cleaned_data["tutor"], by=person)
        except Refused as refusal:
            tutor.add_error("tutor", str(refusal))
        else:
            return _saved(request, _("%(tutor)s can now read your preferences.") % tutor.cleaned_data)
    context = {
        "scores_form": scores,
        "weights_form": weights,
        "tutor_form": tutor,
        "has_own_weights": bool(own_weights),
        "tutorship": Tutorship.objects.filter(person=person).select_related("tutor").first(),
        "tutees": Tutorship.objects.visible_to(person).select_related("person").order_by("person__name"),
        **_picture(person),
    }
    return render(request, "recommender/finding/preferences.html", context)


@allow(Role.EMPLOYEE)
@require_POST
def clear_preferences(request: HttpRequest) -> HttpResponse:
    person = me(request)
    match request.POST.get("part"):
        case "scores":
            actions.set_style_scores(person, {}, by=person)
            return _saved(request, _("Your style preference is cleared."))
        case "weights":
            actions.set_own_weights(person, None, by=person)
            return _saved(request, _("The company's weights apply again."))
        case "tutor":
            actions.set_tutor(person, None, by=person)
            return _saved(request, _("Only you can see your preferences now."))
        case "all":
            actions.clear_preferences(person, by=person)
            return _saved(request, _("All your preferences are cleared."))
    raise Refused(_("Choose which preferences to clear."))


@allow(Role.EMPLOYEE)
def preference_questions(request: HttpRequest) -> HttpResponse:
    person, form = me(request), QuestionsForm(posted(request))
    if form.is_valid():
        actions.set_style_scores(person, form.scores(), by=person)
        return _saved(request, _("Your answers gave these scores. Move any that does not feel right."))
    return render(request, "recommender/finding/questions.html", {"form": form})


@allow(Role.EMPLOYEE)
def tutee_preferences(request: HttpRequest, pk: int) -> HttpResponse:
    learner = get_object_or_404(Tutorship.objects.visible_to(me(request)), person=pk).person
    shares = api.taste_of(learner).criteria
    weights = [(LABELS[name], f"{share:.0%}") for name, share in zip(CRITERIA, shares, strict=True)]
    context = {"learner": learner, "weights": weights, **_picture(learner)}
    return render(request, "recommender/finding/tutee.html", context)


@allow(Role.HR)
def company_weights(request: HttpRequest) -> HttpResponse:
    form = WeightsForm(posted(request), initial=_company())
    if form.is_valid():
        actions.set_company_weights(form.cleaned_data, by=me(request))
        messages.success(request, _("The company's weights are saved."))
        return redirect("company_weights")
    return render(request, "recommender/finding/company_weights.html", {"form": form})


def _saved(request: HttpRequest, message: str) -> HttpResponse:
    messages.success(request, message)
    return redirect("my_preferences")


def _weights(person: Person | None) -> dict[str, Any]:
    return dict(CriterionWeights.objects.filter(person=person).values(*CRITERIA).first() or {})


def _company() -> dict[str, Any]:
    return _weights(None) or dict(zip(CRITERIA, DEFAULT_WEIGHTS, strict=True))


def _scores(person: Person) -> dict[str, str]:
    """As text for fields and drawings. Sliders start in the middle while there are no scores."""
    if not _has_scores(person):
        return dict.fromkeys(STYLES, "50")
    return {style: f"{getattr(person, style) or 0:g}" for style in STYLES}


def _has_scores(person: Person) -> bool:
    return any(getattr(person, style) for style in STYLES)


def _picture(person: Person) -> dict[str, Any]:
    return {"scores": _scores(person), "has_scores": _has_scores(person)}
