from django.utils.translation import gettext_lazy as _

from core.access import Role
from core.registry import NavItem, Section, navigation


def register() -> None:
    hr, section = (Role.HR,), Section.COMPANY
    navigation.extend(
        [
            NavItem(_("Budget"), "budget", "wallet", section, 40, hr),
            NavItem(_("What does it buy?"), "budget_buys", "wallet", section, 41, hr, tab_of="budget"),
            NavItem(_("Catalogue gaps"), "catalogue_gaps", "wallet", section, 42, hr, tab_of="budget"),
        ]
    )
