from core.registry import panels


def register() -> None:
    from recommender.curation.views import curation_panel

    panels["profile"].append(curation_panel)
