from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class RecommenderConfig(AppConfig):
    name = "recommender"
    verbose_name = _("Plans")

    def ready(self) -> None:
        from core.access import Role
        from core.registry import NavItem, Section, navigation

        navigation.append(NavItem(_("My plan"), "my_plan", "route", Section.LEARN, 1, (Role.EMPLOYEE,)))
