"""What managers and HR decide on, and the reports that they read."""

from rest_framework.routers import SimpleRouter


def register(router: SimpleRouter) -> None:
    from nextrung.api.reports import approvals, assessments, budget, confirming, finder, rounds, skills, team

    router.register("rounds", rounds.Rounds, "round")
    router.register("assessments", assessments.Assessments, "assessment")
    router.register("levels-to-confirm", confirming.LevelsToConfirm, "claim")
    router.register("approvals", approvals.Approvals, "approval")
    router.register("reports/people", team.PeopleFigures, "report-people")
    router.register("reports", team.Dashboard, "report-company")
    router.register("reports", skills.SkillReports, "report-skills")
    router.register("reports", finder.Finder, "report-need")
    router.register("reports", budget.BudgetReports, "report-money")
