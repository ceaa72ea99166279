from django.utils.translation import gettext_lazy as _

from core.access import Role
from core.registry import NavItem, Section, navigation

ROLES = (Role.HR, Role.MANAGER)


def register() -> None:
    navigation.append(NavItem(_("Dashboard"), "dashboard", "chart-line", Section.COMPANY, 1, ROLES))
    tabs = [(_("People and target roles"), "dashboard_people"), (_("Overdue steps"), "overdue_steps")]
    for order, (label, url_name) in enumerate(tabs, start=2):
        navigation.append(NavItem(label, url_name, "list", Section.COMPANY, order, ROLES, "dashboard"))
