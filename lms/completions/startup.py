from django.utils.translation import gettext_lazy as _

from core.access import Role
from core.registry import NavItem, PersonalData, Section, after_import, navigation, personal_data
from lms.completions import importing, waiting
from lms.imports import KINDS


def register() -> None:
    hr = (Role.HR,)
    navigation.extend(
        [
            NavItem(_("Completions"), "completions", "", Section.SET_UP, 11, hr, "imports"),
            NavItem(_("Remembered names"), "completion_aliases", "", Section.SET_UP, 12, hr, "imports"),
        ]
    )
    KINDS[importing.KIND.name] = importing.KIND
    # First, so that plans are brought up to date with what this records.
    after_import.insert(0, waiting.after_import)
    personal_data["lms.ReportedCompletion"] = PersonalData(
        without=("digest", "earlier_state", "earlier_date")
    )
    personal_data["lms.Alias"] = PersonalData(without=("digest", "learning_object"))
