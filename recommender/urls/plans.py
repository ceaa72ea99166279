from django.urls import path

from recommender.views import choices, computation, history, languages, plans, rating, roles, steps

urlpatterns = [
    path("plan/", plans.my_plan, name="my_plan"),
    path("plan/steps/<int:pk>/", steps.mark_step, name="mark_step"),
    path("plan/steps/<int:pk>/undo/", steps.undo_step, name="undo_step"),
    path("plan/steps/<int:pk>/alternatives/", choices.step_alternatives, name="step_alternatives"),
    path("plan/steps/<int:pk>/swap/", choices.swap_step, name="swap_step"),
    path("plan/steps/<int:pk>/swap/undo/", choices.undo_swap, name="undo_swap"),
    path("plan/kinds/", choices.plan_kinds, name="plan_kinds"),
    path("plan/choose/", choices.choose_plan, name="choose_plan"),
    path("plan/history/", history.my_history, name="my_history"),
    path("plan/history/<int:pk>/undo/", steps.undo_in_history, name="undo_in_history"),
    path("plan/languages/", languages.my_languages, name="my_languages"),
    path("plan/rate/", rating.rate_for_target, name="rate_for_target"),
    path("plan/roles/", roles.closest_roles, name="closest_roles"),
    path("plan/roles/rate/", rating.rate_for_all_roles, name="rate_for_all_roles"),
    path("plan/roles/<int:pk>/", plans.try_role, name="try_role"),
    path("plan/roles/<int:pk>/rate/", rating.rate_for_role, name="rate_for_role"),
    path("plan/roles/<int:pk>/choose/", roles.choose_role, name="choose_role"),
    path("people/<int:pk>/plan/", plans.person_plan, name="person_plan"),
    path("people/<int:pk>/plan/<int:profile_pk>/how/", computation.plan_computation, name="plan_computation"),
]
