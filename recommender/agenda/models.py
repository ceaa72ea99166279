import datetime as dt
from collections.abc import Collection

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from lms.models import Company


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


def weekly_hours(people: Collection[int]) -> dict[int, float]:
    """By person: their own, or else the company's."""
    own = dict(StudyWeek.objects.filter(person__in=people).values_list("person", "hours"))
    return dict.fromkeys(people, float(Company.current().hours_per_week)) | own
