from decimal import Decimal

from django.core.validators import MaxValueValidator, MinValueValidator, RegexValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from lms.models.base import SharedRecord

currency_code = RegexValidator(r"^[A-Z]{3}\Z", _("Use a three-letter code in capitals, such as EUR."))


class Company(SharedRecord):
    """The settings that HR changes in the browser. There is one row."""

    name = models.CharField(_("company name"), max_length=200, blank=True)
    currency = models.CharField(
        _("currency"),
        max_length=3,
        default="EUR",
        validators=[currency_code],
        help_text=_("Costs are shown in it, and a price without a currency is taken to be in it."),
    )
    hours_per_week = models.PositiveSmallIntegerField(
        _("study hours a week"),
        default=4,
        validators=[MinValueValidator(1), MaxValueValidator(60)],
        help_text=_("Turns a span such as “1 to 3 months” into an estimate of study time."),
    )
    auto_confirm_up_to = models.PositiveSmallIntegerField(
        _("confirm levels on completion"),
        default=0,
        choices=[(0, _("Never: a manager confirms each")), (1, _("Level 1")), (2, _("Levels 1 and 2"))],
    )

    class Meta:
        verbose_name = _("company settings")
        verbose_name_plural = _("company settings")

    def __str__(self) -> str:
        return str(self._meta.verbose_name)

    @classmethod
    def current(cls) -> "Company":
        return cls.objects.get_or_create(pk=1)[0]

    def rates(self) -> dict[str, Decimal]:
        """What one unit of each currency is worth in the company's. Any other cannot be added up."""
        own = {"": Decimal(1), self.currency: Decimal(1)}
        return dict(ExchangeRate.objects.filter(into=self.currency).values_list("currency", "rate")) | own


class ExchangeRate(SharedRecord):
    currency = models.CharField(_("one unit of"), max_length=3, validators=[currency_code])
    rate = models.DecimalField(
        _("is worth"), max_digits=14, decimal_places=6, validators=[MinValueValidator(Decimal("0.000001"))]
    )
    # Kept with the rate, so that changing the company's currency cannot reuse it.
    into = models.CharField(_("in"), max_length=3, validators=[currency_code])

    class Meta:
        ordering = ["currency"]
        constraints = [models.UniqueConstraint(fields=["currency", "into"], name="one_rate_a_pair")]

    def __str__(self) -> str:
        return f"1 {self.currency} = {self.rate.normalize():f} {self.into}"
