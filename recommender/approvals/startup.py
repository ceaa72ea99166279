from django.utils.translation import gettext_lazy as _

from core.access import Role
from core.registry import NavItem, Section, navigation, panels, schedule


def register() -> None:
    from recommender.approvals.panels import approval_panel

    deciders = (Role.MANAGER, Role.HR)
    navigation.append(
        NavItem(_("Plans to approve"), "plans_inbox", "stamp", Section.TEAM, 20, deciders, tab_of="my_team")
    )
    panels["plan"].insert(0, approval_panel)
    schedule["recommender.approvals.tasks.remind_of_plans"] = 3600
