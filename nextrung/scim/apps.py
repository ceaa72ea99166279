from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from core.registry import PersonalData, personal_data


class ScimConfig(AppConfig):
    name = "nextrung.scim"

    def ready(self) -> None:
        personal_data["scim.Link"] = PersonalData(_("Account at the identity provider"), without=("key",))
