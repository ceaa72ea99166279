from django.utils.translation import gettext_lazy as _

from core.registry import PersonalData, panels, personal_data
from lms.privacy.views import person_panel


def register() -> None:
    panels["person"].append(person_panel)
    # Files, and what jobs made of them, are about the people in them.
    personal_data["core.Upload"] = PersonalData(_("Uploaded files"), without=("options", "report"))
    personal_data["core.Job"] = PersonalData(without=("handler", "params", "result", "error", "lease_until"))
    personal_data["core.Notice"] = PersonalData(without=("key",), not_through=("subject",))
    personal_data["core.Mailbox"] = PersonalData(_("Daily email"))
    personal_data["admin.LogEntry"] = PersonalData(
        _("Changes made in the administration"), without=("object_id", "object_repr", "change_message")
    )
    personal_data["account.EmailConfirmation"] = PersonalData(without=("key",))
    personal_data["lms.Progress"] = PersonalData(_("Learning history"))
