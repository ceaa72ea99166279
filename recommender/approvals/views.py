from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from core.access import Role, allow
from core.errors import Refused
from core.pages import list_page
from lms.access import me
from lms.models import Company, Person
from recommender.agenda.models import weekly_hours
from recommender.approvals import actions, job, wording
from recommender.approvals.inbox import InboxTable, inbox_filters
from recommender.approvals.models import MAX_COMMENT, SentBack
from recommender.approvals.snapshots import Totals, paced_due
from recommender.approvals.standing import Status, decided_by, seen_in, standings, versions
from recommender.approvals.tracking import plain_lines, tracking
from recommender.summaries import api as summaries

DECIDERS = (Role.MANAGER, Role.HR)
MOST_NAMED = 5


class DecisionForm(forms.Form):
    due = forms.DateField(label=_("Due date"), required=False, widget=forms.DateInput({"type": "date"}))
    comment = forms.CharField(
        label=_("What should change?"),
        required=False,
        widget=forms.Textarea({"rows": 2, "maxlength": MAX_COMMENT}),
    )


def decision_context(request: HttpRequest) -> dict[str, Any]:
    return {
        "decision": DecisionForm(),
        "back": request.get_full_path(),
        "currency": Company.current().currency,
    }


@allow(*DECIDERS)
def plans_inbox(request: HttpRequest) -> HttpResponse:
    freshness = summaries.bring_up_to_date(decided_by(me(request)))
    return list_page(
        request,
        "recommender/approvals/inbox.html",
        InboxTable,
        inbox_filters(request, request.GET),
        freshness=freshness,
        showing_approved=request.GET.get("status") == Status.APPROVED,
        **decision_context(request),
    )


@allow(*DECIDERS)
def all_matching(request: HttpRequest) -> HttpResponse:
    """What every plan that the filter finds adds up to, before deciding on them all."""
    summaries.require_current(decided_by(me(request)))
    pks = list(inbox_filters(request, request.GET).qs.values_list("pk", flat=True))
    plans = versions(pks).values()
    short = summaries.summaries(Person.objects.filter(pk__in=pks)).filter(reaches_role=False)
    context = {
        "count": len(plans),
        "totals": Totals.of([step for plan in plans for step in plan.steps]),
        "short": short.count(),
        "seen": " ".join(plan.token for plan in plans),
        "showing_approved": request.GET.get("status") == Status.APPROVED,
        "back": f"{reverse('plans_inbox')}?{request.GET.urlencode()}",
    }
    return render(request, "recommender/approvals/all.html", decision_context(request) | context)


@allow(*DECIDERS)
def review_plan(request: HttpRequest, pk: int) -> HttpResponse:
    if pk == me(request).pk:
        return redirect("my_plan")
    person = get_object_or_404(decided_by(me(request)), pk=pk)
    alone = Person.objects.filter(pk=pk)
    summaries.refresh(alone)
    version, summary = versions([pk]).get(pk), standings(alone).first()
    if not (version and summary):
        return redirect("person_plan", pk)
    context, tracked = decision_context(request), tracking(pk, version.steps)
    totals, pace = Totals.of(version.steps), weekly_hours([pk])[pk]
    returned = SentBack.objects.filter(person=person) if version.status == Status.SENT_BACK else None
    context |= {
        "person": person,
        "summary": summary,
        "status": version.status,
        "seen": version.token,
        "totals": totals,
        "tracked": tracked,
        "lines": tracked.lines if tracked else plain_lines(version.steps),
        "returned": returned and returned.first(),
        "pace": pace,
        "paced": paced_due(totals.minutes, pace, timezone.localdate()),
        "history": person.plan_approvals.select_related("approved_by", "profile")[:20],
        "back": reverse("plans_inbox"),
    }
    return render(request, "recommender/approvals/review.html", context)


@allow(*DECIDERS)
@require_POST
def decide_plans(request: HttpRequest) -> HttpResponse:
    by, form = me(request), DecisionForm(request.POST)
    seen, verdict = seen_in(request.POST.getlist("seen")), request.POST.get("verdict", "")
    back = request.POST.get("back", "")
    if not (back.startswith("/") and url_has_allowed_host_and_scheme(back, None)):
        back = reverse("plans_inbox")
    if not seen:
        messages.error(request, gettext("Select at least one plan first."))
        return redirect(back)
    try:
        if form.is_valid():
            if len(seen) > actions.BATCH:
                return redirect(job.start(verdict, seen, by=by, **form.cleaned_data))
            outcome = actions.decide(verdict, seen, by=by, **form.cleaned_data)
            _report(request, verdict, outcome)
            # Whoever looked at one plan is shown how it is now.
            again = len(seen) == 1 and decided_by(by).filter(pk__in=outcome.changed).first()
            return redirect("review_plan", again.pk) if again else redirect(back)
    except Refused as refusal:
        form.add_error(None, str(refusal))
    # The choice and the comment are kept, so that only the mistake needs putting right.
    context = {
        "decision": form,
        "back": back,
        "count": len(seen),
        "seen": " ".join(f"{pk}:{digest}" for pk, digest in seen.items()),
        "sending_back": verdict == "send_back",
    }
    return render(request, "recommender/approvals/all.html", decision_context(request) | context)


def _report(request: HttpRequest, verdict: str, outcome: actions.Outcome) -> None:
    if outcome.decided:
        messages.success(request, wording.in_words(verdict, outcome.decided))
    for warning in wording.warnings(outcome):
        messages.warning(request, warning)
    if 0 < len(outcome.changed) <= MOST_NAMED and outcome.decided:
        names = decided_by(me(request)).filter(pk__in=outcome.changed).values_list("name", flat=True)
        if names:
            messages.info(request, gettext("Left as they were: %(names)s.") % {"names": ", ".join(names)})


@allow(Role.EMPLOYEE)
@require_POST
def ask_again(request: HttpRequest) -> HttpResponse:
    actions.ask_again(me(request), by=me(request))
    messages.success(request, gettext("Your plan waits for approval again."))
    return redirect("my_plan")
