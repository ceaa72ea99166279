from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from core.registry import PersonalData, after_leaving, personal_data


class ApiConfig(AppConfig):
    name = "nextrung.api"
    verbose_name = _("API")

    def ready(self) -> None:
        from nextrung.api import tokens

        after_leaving.append(tokens.revoke_for_leavers)
        personal_data["api.Token"] = PersonalData(without=("digest", "ending"))
