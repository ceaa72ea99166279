"""Where higher apps plug into lower ones. Each app registers itself in its `AppConfig.ready`."""

from collections import defaultdict
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any

from django.db.models import IntegerChoices
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from core.access import Actor, Role


class Section(IntegerChoices):
    LEARN = 1, _("Learn")
    TEAM = 2, _("Team")
    TEACH = 3, _("Teach")
    COMPANY = 4, _("Company")
    SET_UP = 5, _("Set up")
    PROVIDE = 6, _("Provide")


@dataclass(frozen=True)
class NavItem:
    label: StrOrPromise
    url_name: str
    icon: str
    section: Section
    order: int
    roles: tuple[Role, ...]
    # The URL name of a menu item: this page is then a tab beside that one, and not in the menu itself.
    tab_of: str = ""
    # What a menu item is called among its own tabs, if not by its label.
    tab_label: StrOrPromise = ""


navigation: list[NavItem] = []

# Called with the kind of import and who ran it, inside the import's transaction.
after_import: list[Callable[[str, Actor], None]] = []

# Called with the ids of people who have just left, inside that transaction, to free what they held up.
after_leaving: list[Callable[[Collection[int], Actor], None]] = []


@dataclass(frozen=True)
class PersonalData:
    """Where a model departs from the rule that a person's rows are downloaded whole, by them or by HR."""

    title: StrOrPromise = ""  # its heading in the download, if the model's own name says too little
    withheld: StrOrPromise = ""  # why no download has these rows
    private: bool = False  # only in the person's own download
    without: tuple[str, ...] = ()  # fields to leave out
    not_through: tuple[str, ...] = ()  # foreign keys to a person who is named in the row but may not read it


# By the model's label, such as "core.Job".
personal_data: dict[str, PersonalData] = {}

# Celery tasks to run regularly: seconds between runs, by the task's name.
schedule: dict[str, float] = {}

# HTML for a named place on a page, from the request and the thing that the page is about.
panels: defaultdict[str, list[Callable[[HttpRequest, Any], str]]] = defaultdict(list)


def navigation_for(user: Actor) -> list[NavItem]:
    shown = [item for item in navigation if user.has_role(*item.roles)]
    return sorted(shown, key=lambda item: (item.section, item.order))
