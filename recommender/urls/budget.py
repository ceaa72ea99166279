from django.urls import path

from recommender.budget.views import buying, gaps, overview

urlpatterns = [
    path("budget/", overview.budget, name="budget"),
    path("budget/steps/<slug:name>/", overview.budget_steps, name="budget_steps"),
    path("budget/buys/", buying.budget_buys, name="budget_buys"),
    path("budget/gaps/", gaps.catalogue_gaps, name="catalogue_gaps"),
    path("budget/gaps/competence/<int:pk>/<int:level>/", gaps.gap_people, name="rung_gap"),
    path("budget/gaps/tag/<int:pk>/", gaps.gap_people, name="tag_gap"),
]
