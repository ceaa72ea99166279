"""HR's pages for reported completions."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from core.access import Role, actor, allow
from core.pages import list_page, posted
from core.widgets import Picker, ids_among
from lms.completions import waiting
from lms.completions.matching import Matcher
from lms.completions.models import Alias, ReportedCompletion
from lms.completions.tables import AliasFilters, AliasTable, ReportFilters, ReportTable
from lms.models import LearningObject, Person
from lms.views.common import visible

SHOWN_CANDIDATES = 10


class MatchForm(forms.Form):
    person = forms.ModelChoiceField(
        Person.objects.employees(), label=_("Who is this?"), widget=Picker("lookup_people"), required=False
    )
    learning_object = forms.ModelChoiceField(
        LearningObject.objects.all(),
        label=_("Which learning object is this?"),
        widget=Picker("lookup_learning_objects"),
        required=False,
    )

    def __init__(self, data: Any, report: ReportedCompletion) -> None:
        super().__init__(data)
        for name in ("person", "learning_object"):
            # What was posted stays, so that the action can tell of a colleague's different match.
            if getattr(report, name) and name not in self.data:
                del self.fields[name]

    def clean(self) -> None:
        if self.fields and not self.errors and not any(self.cleaned_data.values()):
            raise forms.ValidationError(gettext("Choose a match, or dismiss the report."))


def _filters(request: HttpRequest) -> ReportFilters:
    rows = ReportedCompletion.objects.visible_to(actor(request))
    return ReportFilters(
        request.GET, rows.prefetch_related("person", "learning_object", "provider", "sender")
    )


@allow(Role.HR)
def report_list(request: HttpRequest) -> HttpResponse:
    newest = ReportedCompletion.objects.aggregate(newest=Max("pk"))["newest"]
    return list_page(request, "lms/completions/list.html", ReportTable, _filters(request), newest=newest)


@allow(Role.HR)
def match(request: HttpRequest, pk: int) -> HttpResponse:
    report = visible(request, ReportedCompletion, pk)
    form = MatchForm(posted(request), report)
    if form.is_valid():
        recorded = waiting.match(report, **form.cleaned_data, by=actor(request))
        messages.success(request, f"{gettext('The match is remembered.')} {_recorded(recorded)}")
        return redirect("completions")
    if report.state == report.State.RECORDED:
        messages.info(request, gettext("This completion is recorded."))
        return redirect("completions")
    matcher = Matcher([report])
    people = Person.objects.filter(pk__in=matcher.people(report))
    objects = LearningObject.objects.filter(pk__in=sorted(matcher.objects(report))[:SHOWN_CANDIDATES])
    context = {
        "report": report,
        "form": form,
        "people": people,
        "objects": objects.select_related("provider"),
    }
    return render(request, "lms/completions/match.html", context)


@allow(Role.HR)
@require_POST
def dismiss_one(request: HttpRequest, pk: int) -> HttpResponse:
    report, always = visible(request, ReportedCompletion, pk), request.POST.get("always")
    if always in ("learner", "activity"):
        waiting.ignore(report, learner=always == "learner", by=actor(request))
        messages.success(request, gettext("These are dismissed, now and in future."))
    else:
        _dismiss(request, ReportedCompletion.objects.filter(pk=pk))
    return redirect("completions")


@allow(Role.HR)
@require_POST
def dismiss(request: HttpRequest) -> HttpResponse:
    """Whatever the filters found when the page was shown."""
    newest = max(ids_among(request.POST.getlist("newest")), default=0)
    _dismiss(request, _filters(request).qs.filter(pk__lte=newest))
    return redirect("completions")


@allow(Role.HR)
@require_POST
def retry(request: HttpRequest) -> HttpResponse:
    messages.info(request, _recorded(waiting.retry(by=actor(request))))
    return redirect("completions")


@allow(Role.HR)
def alias_list(request: HttpRequest) -> HttpResponse:
    rows = Alias.objects.visible_to(actor(request)).prefetch_related("person", "learning_object", "provider")
    return list_page(request, "lms/completions/aliases.html", AliasTable, AliasFilters(request.GET, rows))


@allow(Role.HR)
@require_POST
def forget(request: HttpRequest, pk: int) -> HttpResponse:
    waiting.forget(visible(request, Alias, pk), by=actor(request))
    messages.success(request, gettext("The name is forgotten. What was recorded through it stays."))
    return redirect("completion_aliases")


def _dismiss(request: HttpRequest, reports: Any) -> None:
    count = waiting.dismiss(reports, by=actor(request))
    text = ngettext("Dismissed %(count)s report.", "Dismissed %(count)s reports.", count)
    messages.success(request, text % {"count": f"{count:,}"})


def _recorded(count: int) -> str:
    if count >= waiting.AT_ONCE:
        return gettext("%(count)s completions are recorded, and the rest follow shortly.") % {"count": count}
    if not count:
        return gettext("No waiting report matches both a person and a learning object yet.")
    return ngettext("Recorded %(count)s completion.", "Recorded %(count)s completions.", count) % {
        "count": count
    }
