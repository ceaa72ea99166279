from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django_filters import CharFilter
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request
from rest_framework.response import Response

from core.access import Role, ensure
from core.editing import RecordForm, update
from core.errors import Refused
from lms.actions.invitations import full_address, invite
from lms.actions.people import set_active
from lms.forms.people import PersonForm
from lms.models import Person, Provider
from lms.offers.actions import add_account
from lms.privacy.download import everything_about
from lms.privacy.erasure import check_erasable, start_erasure
from lms.privacy.mentions import folded
from nextrung.api.frame.fields import JobSerializer, Visible
from nextrung.api.frame.lists import FilterSet, IdFilter
from nextrung.api.frame.shapes import Strict
from nextrung.api.records.base import Editable, Shape, Values, id_of


class SignInLinkSerializer(serializers.Serializer):
    link = serializers.CharField(
        help_text="With it the person chooses a password. It works once, for a week."
    )


class ErasureSerializer(Strict):
    name = serializers.CharField(help_text="The person's name, so that a wrong id erases nobody.")


class Accounts(Editable):
    """What employees and providers' people have in common."""

    ordering_fields = ["id", "name", "email"]

    def save(self, record: Any, values: Values) -> None:
        active = values.pop("is_active", None)
        super().save(record, values)
        if active is not None and active != record.is_active:
            if active and record.provider and record.provider.retired:
                raise Refused(_("%(name)s is retired. Reactivate it first.") % {"name": record.provider})
            set_active(record, active, by=self.by)

    @extend_schema(request=None, responses=SignInLinkSerializer)
    @action(detail=True, methods=["post"])
    def invite(self, request: Request, pk: str) -> Response:
        """Make a sign-in link. Nothing is emailed."""
        return Response({"link": full_address(request, invite(self.get_object(), by=self.by))})

    @extend_schema(request=ErasureSerializer, responses={202: JobSerializer})
    @action(detail=True, methods=["post"])
    def erase(self, request: Request, pk: str) -> Response:
        """Erase the person for good. They lose access at once, and a job does the rest."""
        person = self.get_object()
        check_erasable(person, by=self.by)
        if folded(self.valid(ErasureSerializer)["name"]).split() != folded(person.name).split():
            raise ValidationError({"name": _("That is not their name, so nothing was erased.")})
        return self.show(JobSerializer, start_erasure(person, by=self.by), 202)

    @extend_schema(responses=OpenApiTypes.OBJECT)
    @action(detail=True, url_path="personal-data")
    def personal_data(self, request: Request, pk: str) -> Response:
        """All that is held about the person, for them or for HR."""
        return Response(everything_about(self.get_object(), by=self.by))


class PersonSerializer(Shape):
    manager = id_of("manager", allow_null=True, required=False)
    profile = id_of("profile", allow_null=True, required=False, help_text="The target role.")

    class Meta:
        model = Person
        fields = ["id", "ident", "name", "email", "department", "manager", "profile", "is_active", "is_hr"]
        fields += ["is_teacher", "is_superuser"]
        extra_kwargs = {"ident": {"help_text": "The staff number, by which files name the person."}}


class PersonFilters(FilterSet):
    email = CharFilter(method=lambda rows, name, value: rows.filter(email=value.lower()))
    below = IdFilter(
        method=lambda rows, name, value: rows.below(Person(pk=value)),
        help_text="Those who report to this person, at any depth.",
    )

    class Meta:
        model = Person
        fields = ["ident", "department", "manager", "profile", "is_active"]


class People(Accounts):
    """Employees: oneself, one's reports at any depth, or for HR everyone.

    When someone leaves, set `is_active` to false: they can no longer sign in, and their reports move up.
    """

    serializer_class = PersonSerializer
    filterset_class = PersonFilters
    search_fields = ["name", "email", "ident", "department"]
    ordering_fields = [*Accounts.ordering_fields, "ident", "department"]

    def get_queryset(self) -> QuerySet[Person]:
        return Person.objects.visible_to(self.by)

    def make_form(self, data: Values | None, record: Any) -> RecordForm:
        return PersonForm(data, instance=record, by=self.by)

    def save_values(self, record: Any, values: Values) -> None:
        ensure(self.by.has_role(Role.ADMIN) or not values.get("is_superuser"))
        super().save_values(record, values)


class ProviderAccountSerializer(Shape):
    provider = Visible(queryset=Provider.objects.all())
    email = serializers.EmailField(max_length=254)

    class Meta:
        model = Person
        fields = ["id", "provider", "name", "email", "is_active"]


class ProviderAccounts(Accounts):
    """Outsiders who publish one provider's offers, and see nothing else."""

    roles = (Role.HR,)
    serializer_class = ProviderAccountSerializer
    filterset_fields = ["provider", "is_active"]
    search_fields = ["name", "email"]

    def get_queryset(self) -> QuerySet[Person]:
        accounts = Person.objects.filter(provider__in=Provider.objects.visible_to(self.by))
        return accounts.select_related("provider")

    def save_values(self, record: Any, values: Values) -> None:
        if record.pk is None:
            record.pk = add_account(**values, by=self.by).pk
            record.refresh_from_db()
        elif values.pop("provider", record.provider) != record.provider:
            raise ValidationError({"provider": _("An account stays with its provider. Make a new one.")})
        else:
            update(record, self.by, **values)
