from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from core.registry import PersonalData, personal_data


class XapiConfig(AppConfig):
    name = "nextrung.xapi"

    def ready(self) -> None:
        personal_data["xapi.Statement"] = PersonalData(
            _("Statements received by xAPI"), without=("digest", "origin")
        )
