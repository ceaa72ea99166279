import django_filters
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from core.access import Role, allow
from core.errors import Refused
from core.forms import refusal_on
from core.pages import posted
from core.searching import StrictFilterSet
from core.widgets import ids_among
from lms.access import me
from lms.assessments import queries
from lms.assessments.forms import DecisionForm
from lms.assessments.inbox import Decision, Outcome, claims_of, decide
from lms.assessments.rounds import to_review
from lms.models import Person

PEOPLE_A_PAGE = 15


class InboxFilters(StrictFilterSet):
    search_fields = ("name", "department")

    scope = django_filters.ChoiceFilter(
        label=_("Whose"),
        empty_label=_("Mine to confirm"),
        choices=[("all", _("All I may confirm"))],
        method="of",
    )
    sort = django_filters.OrderingFilter(
        label=_("Order"),
        empty_label=_("By name"),
        fields=["department"],
        choices=[("department", _("By department"))],
    )

    def of(self, people: QuerySet[Person], name: str, value: str) -> QuerySet[Person]:
        return people  # the view has chosen them already


@allow(Role.MANAGER, Role.HR)
def inbox(request: HttpRequest) -> HttpResponse:
    user, form = me(request), DecisionForm(posted(request))
    if form.is_valid():
        with refusal_on(form):
            outcome = decide(_decisions(request.POST), by=user, **form.cleaned_data)
            _report(request, outcome)
            return redirect(request.get_full_path())
    filters = InboxFilters(
        request.GET, queries.answers_for(user, whole_line=request.GET.get("scope") == "all")
    )
    people = filters.qs
    if one := ids_among([request.GET.get("person")]):
        people = queries.answers_for(user, whole_line=True).filter(pk=one[0])
    # The costly question is asked once, for the count and for the pages.
    waiting = queries.claims(people)
    levels = list(waiting.values_list("person", "competence", "tag").distinct())
    owners = {person for person, *_item in levels}
    ordered = people.order_by(*people.query.order_by, "name", "pk").values_list("pk", flat=True)
    page = Paginator([pk for pk in ordered if pk in owners], PEOPLE_A_PAGE).get_page(request.GET.get("page"))
    shown = Person.objects.select_related("profile").in_bulk(page.object_list)
    reviews = to_review(user)
    in_round = {each.person_id: each for each in reviews.filter(person__in=shown).select_related("round")}
    ticked = set(request.POST.getlist("pick"))
    groups = [
        (
            person,
            in_round.get(person.pk),
            [(each, each.key in ticked, request.POST.get(f"level-{each.key}")) for each in claims],
        )
        for person, claims in claims_of([shown[pk] for pk in page], waiting).items()
    ]
    context = {
        "filters": filters,
        "filtered": bool(one or request.GET.get("q")),
        "form": form,
        "page": page,
        "groups": groups,
        "levels": len(levels),
        "has_other_managers": not groups and _has_other_managers(user),
        "reviews": reviews.count(),
        "first_review": reviews.first(),
    }
    return render(request, "lms/assessments/inbox.html", context)


def _has_other_managers(user: Person) -> bool:
    return queries.answers_for(user, whole_line=True).filter(~Q(manager=user), manager__isnull=False).exists()


def _decisions(data: QueryDict) -> list[Decision]:
    decisions = []
    for key in data.getlist("pick"):
        person = key.partition("-")[0]
        numbers = ids_among([person, data.get(f"level-{key}"), data.get(f"seen-{person}")])
        if len(numbers) < 3:
            raise Refused(gettext("The form was incomplete, so nothing was saved. Please try again."))
        person_id, level, seen = numbers
        decisions.append(Decision(person_id, key, None if "turn_down" in data else level, seen))
    if not decisions:
        raise Refused(gettext("Select at least one level first."))
    return decisions


def _report(request: HttpRequest, outcome: Outcome) -> None:
    counts = (
        (gettext("Confirmed: %(count)s."), outcome.confirmed),
        (gettext("Confirmed at a lower level: %(count)s."), outcome.lowered),
        (gettext("Turned down: %(count)s."), outcome.turned_down),
    )
    if done := [text % {"count": count} for text, count in counts if count]:
        messages.success(request, " ".join(done))
    if count := len(outcome.overtaken):
        text = ngettext(
            "%(count)s level was skipped: someone decided on it or added evidence in the meantime.",
            "%(count)s levels were skipped: someone decided on them or added evidence in the meantime.",
            count,
        )
        messages.warning(request, text % {"count": count})
