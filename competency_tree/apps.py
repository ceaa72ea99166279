from django.apps import AppConfig
from django.http import HttpRequest
from django.utils.module_loading import import_string
from django.utils.translation import gettext_lazy as _

from competency_tree import self_check
from core.access import Role
from core.registry import NavItem, Section, navigation, panels


class CompetencyTreeConfig(AppConfig):
    name = "competency_tree"
    verbose_name = _("Competency trees")

    def ready(self) -> None:
        navigation.append(NavItem(_("My trees"), "trees", "list-tree", Section.TEACH, 1, (Role.TEACHER,)))
        panels["framework"].append(_framework_panel)
        self_check.register()


def _framework_panel(request: HttpRequest, framework: object) -> str:
    # Imported here, so that commands do not load the views.
    return import_string("competency_tree.views.publishing.framework_panel")(request, framework)
