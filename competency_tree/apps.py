from collections.abc import Callable
from typing import Any

from django.apps import AppConfig
from django.http import HttpRequest
from django.utils.module_loading import import_string
from django.utils.translation import gettext_lazy as _

from core.access import Role
from core.registry import NavItem, Section, navigation, panels


class CompetencyTreeConfig(AppConfig):
    name = "competency_tree"
    verbose_name = _("Competency trees")

    def ready(self) -> None:
        everyone = (Role.EMPLOYEE,)
        navigation.append(NavItem(_("My trees"), "trees", "list-tree", Section.TEACH, 1, (Role.TEACHER,)))
        navigation.append(
            NavItem(_("Self-check"), "self_checks", "", Section.LEARN, 63, everyone, "profiles")
        )
        panels["framework"] += [
            _on_first_use("competency_tree.views.publishing.framework_panel"),
            _on_first_use("competency_tree.self_check.views.framework_panel"),
        ]


def _on_first_use(panel: str) -> Callable[[HttpRequest, Any], str]:
    """So that commands do not load the views."""
    return lambda request, subject: import_string(panel)(request, subject)
