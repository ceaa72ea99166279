"""What the columns and cells of lists share."""

import datetime as dt

import django_tables2
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.timezone import localdate, localtime

# Attributes of a column. A wide one is left out on a phone.
WIDE = {"th": {"class": "wide-only"}, "td": {"class": "wide-only"}}
NUMBER = {"th": {"class": "number"}, "td": {"class": "number"}}
WIDE_NUMBER = {"th": {"class": "number wide-only"}, "td": {"class": "number wide-only"}}


class DayColumn(django_tables2.Column):
    """For a date. The library's DateColumn compiles a template for every cell."""

    def render(self, value: dt.date) -> str:
        return date_format(localdate(value) if isinstance(value, dt.datetime) else value, "j M Y")


class MomentColumn(django_tables2.Column):
    def render(self, value: dt.datetime) -> str:
        return moment(value)


def moment(value: dt.datetime) -> str:
    return date_format(localtime(value), "j M Y, H:i")


def badge(text: object, tone: str = "") -> str:
    return format_html('<span class="badge{}">{}</span>', tone and f" tone-{tone}", text)
