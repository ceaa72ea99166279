"""Plans, progress, preferences and rankings, and what HR does to make them good."""

from rest_framework.routers import SimpleRouter


def register(router: SimpleRouter) -> None:
    from nextrung.api.learning import curation, marking, plans, preferences, progress, rankings

    router.register("plans", plans.Plans, "plan")
    router.register("my/plan/steps", plans.MySteps, "my-step")
    router.register("my", plans.MyPlan, "my-plan")
    router.register("my", preferences.MyPreferences, "my-preferences")
    router.register("my/tutees", preferences.Tutees, "tutee")
    router.register("my/ratings", rankings.MyRatings, "my-rating")
    router.register("progress", progress.ProgressRows, "progress")
    router.register("rankings", rankings.Rankings, "ranking")
    router.register("rankings", preferences.CompanyWeights, "ranking-company")
    router.register("rankings/suitability", rankings.Suitability, "suitability")
    router.register("marking", marking.MarkingRuns, "marking")
    router.register("marking/proposals", marking.Proposals, "proposal")
    router.register("marking/decisions", marking.Decisions, "marking-decision")
    router.register("curation/profiles", curation.Curation, "curation")
    router.register("curation/declined", curation.Declined, "declined")
