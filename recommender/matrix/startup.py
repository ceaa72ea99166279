from django.utils.translation import gettext_lazy as _

from core.access import Role
from core.registry import NavItem, Section, navigation


def register() -> None:
    roles = (Role.HR, Role.MANAGER)
    navigation.append(NavItem(_("Skills matrix"), "matrix", "grid-3x3", Section.COMPANY, 20, roles))
    navigation.append(NavItem(_("Find people"), "finder", "search", Section.COMPANY, 21, roles, "matrix"))
    navigation.append(NavItem(_("Held by one"), "held_by_one", "user", Section.COMPANY, 22, roles, "matrix"))
