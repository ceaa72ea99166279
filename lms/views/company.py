"""Providers and the company's settings."""

import django_tables2 as tables
from django.db.models import OuterRef, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from core.access import Role, actor, allow
from core.columns import NUMBER, WIDE, DayColumn
from core.counting import count_of
from core.pages import form_page, list_page, posted
from core.searching import SearchFilterSet
from lms.forms.catalogue import ProviderForm
from lms.forms.company import CompanyForm, rate_formset
from lms.models import Company, LearningObject, Person, Provider, Submission
from lms.views.common import link, visible


class ProviderFilters(SearchFilterSet):
    search_fields = ("name",)


class ProviderTable(tables.Table):
    name = tables.Column(_("Provider"), order_by="key")
    publishers = tables.Column(_("Publishes"), attrs=WIDE)
    subscribed = tables.Column(_("We subscribe"), attrs=WIDE)
    size = tables.Column(_("Offers"), attrs=NUMBER)
    waiting = tables.Column(_("To review"), attrs=NUMBER)
    last_update = DayColumn(verbose_name=_("Last update"), attrs=WIDE)

    def render_name(self, record: Provider) -> str:
        return link(reverse("edit_provider", args=[record.pk]), record, gettext("Retired") * record.retired)

    def render_subscribed(self, value: bool) -> str:
        return gettext("Yes") if value else gettext("No")

    def render_size(self, record: Provider, value: int) -> str:
        return link(
            f"{reverse('catalogue')}?provider={record.pk}&status={'all' * record.retired}", f"{value:,}"
        )

    def render_publishers(self, record: Provider, value: int) -> str:
        if not value:
            return gettext("No account")
        return gettext("Without review") if record.trusted else gettext("After review")

    def render_waiting(self, record: Provider, value: int) -> str:
        return link(f"{reverse('review_offers')}?provider={record.pk}", f"{value:,}") if value else "—"


def _count(rows: QuerySet) -> Subquery:
    return count_of(rows.filter(provider=OuterRef("pk")))


@allow(Role.HR)
def provider_list(request: HttpRequest) -> HttpResponse:
    providers = Provider.objects.visible_to(actor(request)).annotate(
        size=_count(LearningObject.objects.filter(retired=False)),
        waiting=_count(Submission.objects.waiting()),
        publishers=_count(Person.objects.able_to_sign_in()),
    )
    return list_page(request, "lms/providers.html", ProviderTable, ProviderFilters(request.GET, providers))


@allow(Role.HR)
def provider_edit(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    provider = None if pk is None else visible(request, Provider, pk)
    return form_page(
        request,
        ProviderForm(posted(request), instance=provider),
        title=gettext("Edit %(name)s") % {"name": provider} if provider else gettext("Add a provider"),
        back=reverse("providers"),
        template="lms/provider_form.html",
    )


@allow(Role.HR)
def company_settings(request: HttpRequest) -> HttpResponse:
    company = Company.current()
    priced = LearningObject.objects.filter(price__gt=0, retired=False).exclude(currency__in=company.rates())
    rates = rate_formset(posted(request), company, actor(request))
    return form_page(
        request,
        CompanyForm(posted(request), instance=company),
        rates,
        title=gettext("Company settings"),
        back=reverse("company_settings"),
        template="lms/company_settings.html",
        rates=rates,
        without_rate=priced.order_by("currency").values_list("currency", flat=True).distinct(),
    )
