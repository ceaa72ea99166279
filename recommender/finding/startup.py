from django.utils.translation import gettext_lazy as _

from core.access import Role
from core.registry import NavItem, Section, navigation, panels
from recommender.finding.views.objects import object_panel, plan_panel


def register() -> None:
    navigation.append(
        NavItem(_("Find a course"), "find_course", "search", Section.LEARN, 3, (Role.EMPLOYEE,))
    )
    panels["learning_object"].append(object_panel)
    panels["plan"].append(plan_panel)
