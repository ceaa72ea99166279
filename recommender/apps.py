from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class RecommenderConfig(AppConfig):
    name = "recommender"
    verbose_name = _("Plans")

    def ready(self) -> None:
        from core.access import Role
        from core.registry import NavItem, Section, navigation, panels
        from recommender import privacy
        from recommender.agenda import startup as agenda
        from recommender.approvals import startup as approvals
        from recommender.budget import startup as budget
        from recommender.curation import startup as curation
        from recommender.dashboard import startup as dashboard
        from recommender.finding import startup as finding
        from recommender.matrix import startup as matrix
        from recommender.proposals import startup as proposals
        from recommender.summaries import startup as summaries
        from recommender.team import startup as team
        from recommender.views.checklist import next_task_panel
        from recommender.views.panels import person_panel, profile_panel

        everyone = (Role.EMPLOYEE,)
        navigation.append(NavItem(_("My plan"), "my_plan", "route", Section.LEARN, 1, everyone))
        navigation.append(NavItem(_("Closest roles"), "closest_roles", "compass", Section.LEARN, 2, everyone))
        panels["person"].append(person_panel)
        panels["profile"].append(profile_panel)
        for feature in (
            approvals,
            budget,
            finding,
            proposals,
            curation,
            summaries,
            team,
            dashboard,
            matrix,
            agenda,
            privacy,
        ):
            feature.register()
        panels["import_done"].append(next_task_panel)
