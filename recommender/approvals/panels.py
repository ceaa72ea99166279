from django.db.models import Exists, OuterRef
from django.http import HttpRequest
from django.template.loader import render_to_string

from lms.access import me
from lms.models import Company, Person
from recommender.api import Objective, Plan
from recommender.approvals.growth import snapshot_of
from recommender.approvals.models import PlanApproval, SentBack
from recommender.approvals.tracking import tracking


def approval_panel(request: HttpRequest, plan: Plan) -> str:
    """For the plan that a person follows, and not for a role or a kind that they are only trying."""
    person = plan.person
    if plan.profile.pk != person.profile_id or not person.is_active:
        return ""
    returned = SentBack.objects.filter(person=person, profile=plan.profile)
    chosen, is_approved, is_returned = Person.objects.values_list(
        "plan_choice__objective",
        Exists(PlanApproval.objects.in_force().filter(person=OuterRef("pk"))),
        Exists(returned),
    ).get(pk=person.pk)
    if not chosen or (chosen == Objective.CHEAPEST and not plan.path.has_prices):
        chosen = Objective.SHORTEST
    if plan.path.objective != chosen or not (plan.steps or is_approved):
        return ""
    steps = snapshot_of(plan)
    tracked = tracking(person.pk, steps) if is_approved else None
    open_question = is_returned and (not tracked or tracked.difference.grew)
    context = {
        "person": person,
        "own": person == me(request),
        "tracked": tracked,
        "returned": returned.select_related("by").first() if open_question else None,
        "currency": Company.current().currency if tracked else "",
    }
    return render_to_string("recommender/approvals/panel.html", context, request)
