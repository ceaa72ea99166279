from core.registry import panels
from recommender.agenda.views import plan_panel


def register() -> None:
    panels["plan"].append(plan_panel)
