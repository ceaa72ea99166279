from django.utils.translation import gettext_lazy as _

from core import registry
from core.access import Role
from recommender.proposals import job
from recommender.proposals.card import import_panel, object_panel


def register() -> None:
    section, hr = registry.Section.SET_UP, (Role.HR,)
    registry.navigation.append(
        registry.NavItem(_("Marking"), "marking", "tags", section, 15, hr, tab_label=_("Review"))
    )
    tabs = [
        (_("Accept in bulk"), "accept_proposals"),
        (_("All proposals"), "proposals"),
        (_("Decisions"), "marking_decisions"),
        (_("Rules"), "marking_rules"),
    ]
    for order, (label, url_name) in enumerate(tabs, start=16):
        registry.navigation.append(registry.NavItem(label, url_name, "", section, order, hr, "marking"))
    registry.after_import.append(job.after_import)
    registry.panels["learning_object"].append(object_panel)
    registry.panels["import_done"].append(import_panel)
