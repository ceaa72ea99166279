import datetime as dt

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _


def working_days() -> list[int]:
    return [0, 1, 2, 3, 4]


class StudyWeek(models.Model):
    """When a person studies. Someone without a row has the company's hours, on working days."""

    person = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    hours = models.FloatField(_("hours a week"))
    days = models.JSONField(_("days, from 0 for Monday"), default=working_days)
    starts_at = models.TimeField(_("starting at"), default=dt.time(9))

    def __str__(self) -> str:
        return str(_("Study week"))
