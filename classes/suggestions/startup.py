from classes.suggestions import panels
from core import registry


def register() -> None:
    registry.panels["classes"].append(panels.directory_panel)
    registry.panels["plan_step"].append(panels.step_panel)
    registry.panels["plan"] += [panels.invitations_panel, panels.plan_panel]
    registry.panels["class_roster"].append(panels.roster_panel)
