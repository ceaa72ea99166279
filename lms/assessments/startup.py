from django.utils.translation import gettext_lazy as _

from core.access import Role
from core.registry import NavItem, Section, navigation, panels, schedule
from lms.assessments.views.panels import person_panel, plan_panel


def register() -> None:
    raters = (Role.MANAGER, Role.HR)
    navigation.extend(
        [
            NavItem(_("Levels to confirm"), "levels_inbox", "inbox", Section.TEAM, 10, raters, "my_team"),
            NavItem(
                _("Assessments"),
                "rounds",
                "clipboard-check",
                Section.COMPANY,
                30,
                raters,
                tab_label=_("Rounds"),
            ),
            NavItem(_("Expiring"), "expiring_levels", "hourglass", Section.COMPANY, 31, raters, "rounds"),
        ]
    )
    panels["plan"].insert(0, plan_panel)
    panels["person"].insert(0, person_panel)
    # Each notice goes out once. Hourly, as the wait for a daily run starts over with every restart.
    schedule["lms.assessments.tasks.send_reminders"] = 3600
