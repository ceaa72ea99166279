from collections import defaultdict
from typing import Any

import django_tables2 as tables
from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.utils.functional import cached_property
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from core.access import Role, allow, ensure
from core.columns import NUMBER
from core.errors import Refused
from core.pages import list_page
from core.searching import SearchFilterSet
from lms.access import me
from lms.actions.retiring import set_retired
from lms.models import Company, LearningObject, Profile, Progress
from recommender.curation import actions
from recommender.curation.declines import SEVERAL, often_declined, open_declines
from recommender.paths.inputs import Rung, Skill

VERDICTS = {
    "approve": _("“%(name)s” is approved."),
    "unapprove": _("“%(name)s” is no longer approved."),
    "ban": _("“%(name)s” is banned for %(role)s."),
    "unban": _("“%(name)s” is no longer banned for %(role)s."),
}
STALE = _("Nothing was changed. Reload the page and use its own buttons.")
REASONS_SHOWN = 10


class VerdictForm(forms.Form):
    verdict = forms.ChoiceField(choices=list(VERDICTS.items()))
    skill = forms.RegexField(r"^[0-9]{1,9}(-[0-9]{1,2})?\Z", required=False, empty_value="0")

    def clean_skill(self) -> Skill:
        """A competence and level, or a tag. Bans need none."""
        key, *level = map(int, self.cleaned_data["skill"].split("-"))
        return Rung(key, *level) if level else key


def curation_panel(request: HttpRequest, profile: Profile) -> str:
    if profile.retired or not actions.may_curate(profile, me(request)):
        return ""
    return render_to_string("recommender/curation/panel.html", {"profile": profile})


@allow(Role.HR, Role.MANAGER)
def curate_role(request: HttpRequest, pk: int) -> HttpResponse:
    return render(request, "recommender/curation/role.html", _role_context(_role(request, pk)))


@allow(Role.HR, Role.MANAGER)
@require_POST
def judge_candidate(request: HttpRequest, pk: int, object_pk: int) -> HttpResponse:
    profile, judged, by = _role(request, pk), _object(request, object_pk), me(request)
    form = VerdictForm(request.POST)
    if not form.is_valid():
        raise Refused(str(STALE))
    verdict, skill = form.cleaned_data["verdict"], form.cleaned_data["skill"]
    if verdict == "approve":
        actions.approve(profile, judged, skill, by=by)
    elif verdict == "unapprove":
        actions.withdraw_approval(profile, judged, skill, by=by)
    else:
        actions.set_banned(profile, judged, verdict == "ban", by=by)
    said = VERDICTS[verdict] % {"name": judged, "role": profile}
    if "HX-Request" in request.headers:
        return render(
            request, "recommender/curation/shortlists.html", {"said": said, **_role_context(profile)}
        )
    messages.success(request, said)
    return redirect("curate_role", pk)


class DeclinedFilters(SearchFilterSet):
    search_fields = ("title", "provider__name")


class DeclinedTable(tables.Table):
    title = tables.Column(verbose_name=_("Learning object"))
    declines = tables.Column(verbose_name=_("People"), attrs=NUMBER)

    @cached_property
    def declines_by_object(self) -> dict[int, list[Progress]]:
        shown = [row.record.pk for row in self.paginated_rows]
        found = defaultdict(list)
        declines = open_declines().filter(learning_object__in=shown).select_related("person__profile")
        declines = declines.only("learning_object", "note", "person__name", "person__profile__name")
        for decline in declines.order_by("-date", "-pk"):
            found[decline.learning_object_id].append(decline)
        return found

    def render_title(self, record: LearningObject) -> str:
        declines = self.declines_by_object[record.pk]
        reasons = [decline for decline in declines if decline.note]
        context = {
            "object": record,
            "reasons": reasons[:REASONS_SHOWN],
            "older": len(reasons[REASONS_SHOWN:]),
            "roles": sorted({each.person.profile for each in declines if each.person.profile}, key=str),
        }
        return render_to_string("recommender/curation/reasons.html", context, self.context.request)


@allow(Role.HR)
def declined_objects(request: HttpRequest) -> HttpResponse:
    filters = DeclinedFilters(request.GET, often_declined())
    return list_page(request, "recommender/curation/declined.html", DeclinedTable, filters, several=SEVERAL)


@allow(Role.HR)
def declined_notice(request: HttpRequest) -> HttpResponse:
    return render(request, "recommender/curation/notice.html", {"number": often_declined().count()})


@allow(Role.HR)
@require_POST
def retire_declined(request: HttpRequest, object_pk: int) -> HttpResponse:
    declined = _object(request, object_pk)
    set_retired(declined, True, by=me(request))
    text = gettext("“%(name)s” is retired. Its page in the catalogue can bring it back.")
    messages.success(request, text % {"name": declined})
    return redirect("declined_objects")


@allow(Role.HR)
@require_POST
def ban_declined(request: HttpRequest, pk: int, object_pk: int) -> HttpResponse:
    profile, declined = _role(request, pk), _object(request, object_pk)
    actions.set_banned(profile, declined, True, by=me(request))
    messages.success(request, VERDICTS["ban"] % {"name": declined, "role": profile})
    return redirect("declined_objects")


@allow(Role.HR)
@require_POST
def dismiss_declined(request: HttpRequest, object_pk: int) -> HttpResponse:
    declined = _object(request, object_pk)
    actions.dismiss_declines(declined, by=me(request))
    text = gettext("“%(name)s” stays in use. It is listed again if %(several)s more people decline it.")
    messages.success(request, text % {"name": declined, "several": SEVERAL})
    return redirect("declined_objects")


def _role(request: HttpRequest, pk: int) -> Profile:
    profile = get_object_or_404(Profile.objects.visible_to(me(request)), pk=pk)
    ensure(actions.may_curate(profile, me(request)))
    return profile


def _object(request: HttpRequest, pk: int) -> LearningObject:
    return get_object_or_404(LearningObject.objects.visible_to(me(request)), pk=pk)


def _role_context(profile: Profile) -> dict[str, Any]:
    from recommender.curation.shortlists import shortlists

    lists = shortlists(profile)
    shown = {candidate.learning_object.pk for each in lists for candidate in each.candidates}
    return {
        "profile": profile,
        "shortlists": lists,
        "gaps": [each for each in lists if each.gap],
        "curated": sum(each.has_approvals for each in lists),
        "other_bans": LearningObject.objects.filter(bans__profile=profile).exclude(pk__in=shown),
        "currency": Company.current().currency,
    }
