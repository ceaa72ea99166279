from django.urls import path

from recommender.dashboard import lists
from recommender.dashboard import views as dashboard
from recommender.summaries import views as summaries
from recommender.team import views as team

urlpatterns = [
    path("team/", team.my_team, name="my_team"),
    path("dashboard/", dashboard.dashboard, name="dashboard"),
    path("dashboard/people/", dashboard.people_list, name="dashboard_people"),
    path("dashboard/people/targets/", team.set_targets, name="set_targets"),
    path("dashboard/months/<int:year>/<int:month>/", lists.month_list, name="dashboard_month"),
    path("dashboard/updating/", summaries.progress, name="summaries_progress"),
    *(
        path(f"dashboard/{kind}/", lists.step_list, {"kind": kind}, name=f"{kind}_steps")
        for kind in lists.KINDS
    ),
]
