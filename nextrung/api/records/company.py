from typing import Any

from django.db.models import QuerySet
from rest_framework.request import Request
from rest_framework.response import Response

from core import editing
from core.access import Role
from lms.models import Company, ExchangeRate
from nextrung.api.frame.views import ApiView
from nextrung.api.records.base import Editable, Shape, Values


class CompanySerializer(Shape):
    class Meta:
        model = Company
        fields = ["name", "currency", "hours_per_week", "auto_confirm_up_to"]


class Settings(ApiView):
    """The company's settings."""

    roles = (Role.HR,)
    versioned = True
    serializer_class = CompanySerializer

    def get(self, request: Request) -> Response:
        company = Company.current()
        return Response(CompanySerializer(company).data, headers={"ETag": f'"{self.version_of(company)}"'})

    def patch(self, request: Request) -> Response:
        company, values = Company.current(), self.valid(CompanySerializer, partial=True)
        with self.unchanged(company):
            editing.update(company, self.by, **values)
            return self.get(request)


class ExchangeRateSerializer(Shape):
    class Meta:
        model = ExchangeRate
        fields = ["id", "currency", "rate", "into"]


class ExchangeRates(Editable):
    """One unit of `currency` is worth `rate` in `into`. Only rates into the company's currency are used."""

    roles = (Role.HR,)
    serializer_class = ExchangeRateSerializer
    filterset_fields = ["currency", "into"]

    def get_queryset(self) -> QuerySet[ExchangeRate]:
        return ExchangeRate.objects.visible_to(self.by)

    def save_values(self, record: Any, values: Values) -> None:
        editing.update(record, self.by, **values)

    def destroy(self, request: Request, pk: str) -> Response:
        rate = self.get_object()
        with self.unchanged(rate):
            editing.delete(rate, self.by)
        return Response(status=204)
