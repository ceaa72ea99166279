from django.utils.translation import gettext_lazy as _

from core.access import Role
from core.registry import NavItem, Section, navigation


def register() -> None:
    navigation.append(
        NavItem(_("My team"), "my_team", "users-round", Section.TEAM, 1, (Role.MANAGER, Role.HR))
    )
