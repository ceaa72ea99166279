"""Rating a learning object and describing whom it suits, with the panels that ask for both."""

import datetime as dt

from django.contrib import messages
from django.db.models import Avg, Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from core.access import Role, allow
from core.pages import posted
from core.widgets import ids_among
from lms.access import me
from lms.models import STYLES, LearningObject, Progress
from recommender.finding import actions
from recommender.finding.forms import SuitabilityForm
from recommender.models.preferences import Rating
from recommender.plans.plan import Plan

COMPLETED = Progress.State.COMPLETED
# An average of fewer would read as one person's verdict.
RATINGS_FOR_AVERAGE = 3
ASK_FOR = dt.timedelta(days=60)
ASK_AT_MOST = 2


@allow(Role.EMPLOYEE)
@require_POST
def rate_object(request: HttpRequest, pk: int) -> HttpResponse:
    person = me(request)
    rated = get_object_or_404(LearningObject.objects.visible_to(person), pk=pk)
    stars = next(iter(ids_among([request.POST.get("stars")])), 0)
    actions.rate(person, rated, stars, by=person)
    messages.success(
        request, _("You gave “%(title)s” %(stars)s out of 5.") % {"title": rated, "stars": stars}
    )
    return redirect("my_plan" if "from_plan" in request.POST else rated)


@allow(Role.TEACHER)
def describe_object(request: HttpRequest, pk: int) -> HttpResponse:
    described = get_object_or_404(LearningObject.objects.visible_to(me(request)), pk=pk)
    form = _suitability_form(described, posted(request))
    if form.is_valid():
        actions.describe_suitability(described, form.cleaned_data, by=me(request))
        messages.success(request, _("Saved whom it suits."))
        return redirect(described)
    return render(request, "recommender/finding/describe.html", {"form": form, "object": described})


def object_panel(request: HttpRequest, shown: LearningObject) -> str:
    person = me(request)
    ratings = Rating.objects.counted().filter(progress__learning_object=shown)
    summary = ratings.aggregate(count=Count("pk"), average=Avg("stars"))
    completion = Progress.objects.filter(person=person, learning_object=shown, state=COMPLETED)
    context = {
        "object": shown,
        "count": summary["count"],
        "average": summary["average"] if summary["count"] >= RATINGS_FOR_AVERAGE else None,
        "needed": RATINGS_FOR_AVERAGE,
        "completion": completion.values("rating__stars").first(),
        "stars": actions.STARS,
        "form": _suitability_form(shown) if person.has_role(Role.TEACHER) else None,
    }
    return render_to_string("recommender/finding/object_panel.html", context, request)


def plan_panel(request: HttpRequest, plan: Plan) -> str:
    since = timezone.localdate() - ASK_FOR
    recent = [pk for pk, state, date in plan.situation.progress if state == COMPLETED and date >= since]
    if plan.person != request.user or not recent:
        return ""
    unrated = Progress.objects.filter(person=plan.person, learning_object__in=recent, rating=None)
    asked = unrated.order_by("-date", "-pk").values_list("learning_object", "learning_object__title")
    if not (objects := list(asked[:ASK_AT_MOST])):
        return ""
    context = {"objects": objects, "stars": actions.STARS}
    return render_to_string("recommender/finding/plan_panel.html", context, request)


def _suitability_form(described: LearningObject, data: object = None) -> SuitabilityForm:
    initial = {style: f"{value:g}" for style in STYLES if (value := getattr(described, style))}
    return SuitabilityForm(data, initial=initial)
