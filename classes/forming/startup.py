from classes.forming.views import directory_panel
from core import registry


def register() -> None:
    registry.panels["classes"].append(directory_panel)
    registry.schedule["classes.forming.tasks.count_needs"] = 6 * 3600
