from django.utils.translation import gettext_lazy as _

from core.access import Role
from core.registry import NavItem, Section, navigation, panels
from recommender.finding.views.objects import object_panel, plan_panel


def register() -> None:
    everyone, learn = (Role.EMPLOYEE,), Section.LEARN
    navigation.extend(
        [
            NavItem(_("Find a course"), "find_course", "search", learn, 3, everyone, tab_label=_("Search")),
            NavItem(_("My preferences"), "my_preferences", "", learn, 4, everyone, "find_course"),
            NavItem(_("Company weights"), "company_weights", "", learn, 5, (Role.HR,), "find_course"),
        ]
    )
    panels["learning_object"].append(object_panel)
    panels["plan"].append(plan_panel)
