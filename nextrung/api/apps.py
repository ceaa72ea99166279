from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from core.access import Role
from core.registry import NavItem, PersonalData, Section, after_leaving, navigation, personal_data

NAVIGATION = [
    NavItem(_("API tokens"), "tokens", "plug", Section.SET_UP, 85, (Role.HR,)),
    NavItem(_("API tokens"), "tokens", "plug", Section.PROVIDE, 85, (Role.PROVIDER,)),
]


class ApiConfig(AppConfig):
    name = "nextrung.api"
    verbose_name = _("API")

    def ready(self) -> None:
        from nextrung.api import tokens

        navigation.extend(NAVIGATION)
        after_leaving.append(tokens.revoke_for_leavers)
        personal_data["api.Token"] = PersonalData(without=("digest", "ending"))
