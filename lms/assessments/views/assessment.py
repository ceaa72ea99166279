"""One person in one round: the self-rating, the manager's rating beside it, and the result."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from core.access import Role, allow
from core.pages import posted
from lms.access import me
from lms.assessments import rounds
from lms.assessments.forms import RatingForm, lines_of
from lms.assessments.views.seen import Seen
from lms.models import ECF, Assessment, Competence, Person


@allow(Role.EMPLOYEE)
def assessment(request: HttpRequest, pk: int) -> HttpResponse:
    user = me(request)
    shown = Assessment.objects.visible_to(user).select_related("round", "person__profile", "reviewed_by")
    this = get_object_or_404(shown, pk=pk)
    is_own = this.person_id == user.pk
    seen, lines = Seen(request, this.person), lines_of(this)
    is_open = this.person.is_active and not this.round.closed_on and not (is_own and this.reviewed_on)
    form = None
    # A form sent too late comes back with the reason, and with what was typed.
    if request.method == "POST" or (is_open and (not this.reviewed_on or "correct" in request.GET)):
        form = RatingForm(posted(request), lines, by_manager=not is_own)
        if form.is_valid() and seen.saves(form, lambda: _save(this, form, user, seen.record)):
            return _onward(request, this)
    items = [line.held.item for line in lines]
    context = {
        "assessment": this,
        "person": this.person,
        "is_own": is_own,
        "is_open": is_open,
        "form": form,
        "rows": form.rows() if form else [{"line": line} for line in lines if line.own or line.given],
        "seen": seen,
        "next": None if is_own else rounds.to_review(user).exclude(pk=pk).select_related("person").first(),
        "has_ecf": any(isinstance(item, Competence) and item.framework.slug == ECF for item in items),
    }
    return render(request, "lms/assessments/assessment.html", context)


def _save(this: Assessment, form: RatingForm, by: Person, seen: int) -> None:
    levels, evidence = form.answers(), form.answers("-evidence")
    if this.person_id == by.pk:
        rounds.submit_self_rating(this, levels, evidence, by=by, seen=seen)
    else:
        rounds.submit_review(this, levels, evidence, form.answers("-expires"), by=by, seen=seen)


def _onward(request: HttpRequest, this: Assessment) -> HttpResponse:
    if this.person_id == request.user.pk:
        messages.success(request, _("Your self-rating is sent. You can change it until you have been rated."))
        return redirect("/")
    messages.success(request, _("Saved your rating of %(name)s.") % {"name": this.person})
    return redirect(rounds.to_review(me(request)).first() or this.round)
