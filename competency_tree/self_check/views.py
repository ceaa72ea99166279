import django_tables2 as tables
from django.contrib import messages
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from competency_tree.self_check.questions import ALL, NONE, SOME
from competency_tree.self_check.sitting import Sitting, session_key
from core.access import Role, actor, allow
from core.pages import list_page
from core.searching import StrictFilterSet
from lms.access import me
from lms.models import ECF, Competence, Framework, LevelRecord
from lms.views.common import link

LABELS = {ALL: _("Yes, all of it"), SOME: _("Some of it"), NONE: _("None of it yet"), "0": _("Not yet")}


class Filters(StrictFilterSet):
    search_fields = ("name", "description")


class CheckTable(tables.Table):
    name = tables.Column(_("Framework"))
    rated = tables.Column(_("Your result"))

    def render_name(self, record: Framework) -> str:
        return link(reverse("self_check", args=[record.pk]), record.name)

    def render_rated(self, record: Framework, value: bool) -> str:
        if not value:
            return gettext("Not checked yet")
        return link(reverse("self_check_summary", args=[record.pk]), gettext("See where you stand"))


def _frameworks(request: HttpRequest) -> QuerySet[Framework]:
    """e-CF is no tree, and is rated for a role."""
    competences = Competence.objects.filter(framework=OuterRef("pk"), retired=False)
    records = LevelRecord.objects.filter(person=me(request), competence__framework=OuterRef("pk"))
    visible = Framework.objects.visible_to(actor(request)).exclude(slug=ECF)
    return visible.filter(Exists(competences)).annotate(rated=Exists(records))


def _sitting(request: HttpRequest, pk: int) -> Sitting:
    return Sitting(me(request), get_object_or_404(_frameworks(request), pk=pk), request.session)


def framework_panel(request: HttpRequest, framework: Framework) -> str:
    if not (found := _frameworks(request).filter(pk=framework.pk).first()):
        return ""
    context = {"framework": found, "begun": session_key(framework) in request.session}
    return render_to_string("competency_tree/self_check/panel.html", context)


@allow(Role.EMPLOYEE)
def choose(request: HttpRequest) -> HttpResponse:
    filters = Filters(request.GET, _frameworks(request))
    return list_page(request, "competency_tree/self_check/choose.html", CheckTable, filters)


@allow(Role.EMPLOYEE)
def ask(request: HttpRequest, pk: int) -> HttpResponse:
    """The next question, or the earlier one that `topic` names."""
    sitting = _sitting(request, pk)
    tree, outcome = sitting.tree, sitting.outcome
    asked = [*outcome.answered, *outcome.waiting[:1]]
    named = request.POST.get("topic") or request.GET.get("topic")
    key = next((each for each in asked if str(each) == named), None)
    if request.method == "POST":
        if key is not None and (answer := request.POST.get("answer", "")) in tree.choices(key):
            sitting.answer(key, answer)
        return redirect("self_check", pk)
    if key is None:
        if not outcome.waiting:
            return redirect("self_check_summary", pk)
        key = outcome.waiting[0]
    place, topic = asked.index(key), tree.topics[key]
    context = {
        "framework": sitting.framework,
        "competence": get_object_or_404(Competence, pk=key),
        "above": sitting.names.get(topic.parent or 0),
        "parts": [sitting.names[part] for part in tree.parts[key]],
        "weight": tree.weight[key],
        "has_levels": any(len(tree.topics[leaf].levels) > 1 for leaf in tree.leaves(key)),
        "choices": [(choice, _label(choice, topic.levels)) for choice in tree.choices(key)],
        "given": sitting.answers.get(key),
        "number": place + 1,
        "previous": asked[place - 1] if place else None,
        "settled": len(outcome.ratings),
        "size": tree.size,
    }
    return render(request, "competency_tree/self_check/question.html", context)


def _label(choice: str, levels: tuple[int, ...]) -> str:
    if choice in LABELS:
        return str(LABELS[choice])
    return gettext("Yes") if len(levels) == 1 else gettext("At level %(level)s") % {"level": choice}


@allow(Role.EMPLOYEE)
def summary(request: HttpRequest, pk: int) -> HttpResponse:
    """Where the person stands, with any answers that are not saved yet."""
    sitting = _sitting(request, pk)
    areas = sitting.areas(sitting.outcome.ratings)
    context = {
        "framework": sitting.framework,
        "outcome": sitting.outcome,
        "can_ask": sitting.tree.size,
        "areas": areas,
        "held": sum(area.held for area in areas),
        "total": sum(area.total for area in areas),
    }
    return render(request, "competency_tree/self_check/summary.html", context)


@allow(Role.EMPLOYEE)
@require_POST
def save(request: HttpRequest, pk: int) -> HttpResponse:
    sitting = _sitting(request, pk)
    if sitting.outcome.ratings:
        sitting.save()
        messages.success(request, gettext("Saved as your self-rating. Plans now start from it."))
    return redirect("self_check_summary", pk)


@allow(Role.EMPLOYEE)
@require_POST
def discard(request: HttpRequest, pk: int) -> HttpResponse:
    _sitting(request, pk).discard()
    return redirect("self_check", pk)
