"""What can be imported, and what the user can say about a file."""

import datetime as dt
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from django.urls import reverse
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from core.access import Actor, Role
from core.errors import Refused
from core.tables import Field, read_table

if TYPE_CHECKING:
    from lms.imports.plans import Plan

DURATION_UNITS = ("seconds", "minutes", "hours", "days", "weeks", "months")
DATE_ORDERS = ("dmy", "mdy")
LEVEL_PLACES = ("first", "second")


@dataclass(frozen=True)
class Options:
    """All plain values, so `dataclasses.asdict` can store them and `Options(**stored)` bring them back."""

    provider: str = ""  # for catalogue rows that name none
    currency: str = ""  # for prices that name none
    duration_unit: str = ""  # of bare numbers; one of DURATION_UNITS
    date_order: str = ""  # one of DATE_ORDERS
    encoding: str = ""
    sheet: str = ""
    mapping: Mapping[str, str] = field(default_factory=dict)  # field name to header, or to "" for none
    skip_rejected: bool = False
    date: str = ""  # of levels that have none, as 2026-03-31
    level_in_pair: str = ""  # which number of 4/3 is the level; one of LEVEL_PLACES

    def __post_init__(self) -> None:
        for value, choices in (
            (self.duration_unit, DURATION_UNITS),
            (self.date_order, DATE_ORDERS),
            (self.level_in_pair, LEVEL_PLACES),
        ):
            if value and value not in choices:
                raise Refused(_("Choose one of: %(choices)s.") % {"choices": ", ".join(choices)})
        try:
            if self.date:
                dt.date.fromisoformat(self.date)
        except ValueError:
            raise Refused(_("Write the date as year, month and day: 2026-03-31.")) from None


@dataclass(frozen=True)
class Kind:
    """A kind whose files are not plain tables overrides `parse`, and its `plan` gets what that returns."""

    name: str
    label: StrOrPromise
    plan: Callable[[Any, Options, Actor], "Plan"]
    fields: Sequence[Field] = ()
    roles: tuple[Role, ...] = (Role.HR,)
    result_page: str = ""  # the URL name of the page that lists what was imported, if it is not `name`
    headings: Mapping[str, StrOrPromise] = field(default_factory=dict)  # where pages have another word

    def heading(self, name: str) -> str:
        """What a preview calls one of the fields."""
        return str(self.headings.get(name) or name.replace("_", " "))

    @property
    def result_url(self) -> str:
        return reverse(self.result_page or self.name)

    def parse(self, data: bytes, options: Options) -> Any:
        return read_table(
            data, self.fields, encoding=options.encoding, sheet=options.sheet, mapping=options.mapping
        )
