from django.utils.translation import gettext_lazy as _

from core import registry
from core.access import Role
from recommender.proposals import job
from recommender.proposals.card import import_panel, object_panel


def register() -> None:
    registry.navigation.append(
        registry.NavItem(_("Marking"), "marking", "tags", registry.Section.SET_UP, 15, (Role.HR,))
    )
    registry.after_import.append(job.after_import)
    registry.panels["learning_object"].append(object_panel)
    registry.panels["import_done"].append(import_panel)
