"""The adaptive self-check: a learner is asked about a framework from its top down."""

from typing import Any


def register() -> None:
    """Called once the apps are ready. Its imports are here so that `questions` needs no Django."""
    from django.utils.translation import gettext_lazy as _

    from core.access import Role
    from core.registry import NavItem, Section, navigation, panels

    everyone = (Role.EMPLOYEE,)
    navigation.append(NavItem(_("Self-check"), "self_checks", "", Section.LEARN, 63, everyone, "profiles"))
    panels["framework"].append(_panel)


def _panel(request: Any, framework: Any) -> str:
    from competency_tree.self_check import views  # commands need not load them

    return views.framework_panel(request, framework)
