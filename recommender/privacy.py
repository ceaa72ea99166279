"""What a person's download says of their plans and preferences."""

from django.utils.translation import gettext_lazy as _

from core.registry import PersonalData, personal_data


def register() -> None:
    personal_data["recommender.CriterionWeights"] = PersonalData(_("What matters in a course"), private=True)
    personal_data["recommender.Rating"] = PersonalData(_("Ratings of courses"), private=True)
    personal_data["recommender.Tutorship"] = PersonalData(_("Tutor"), private=True, not_through=("tutor",))
    # The solver's own form of a plan. The summary's steps say the same in words.
    personal_data["recommender.StoredPlan"] = PersonalData(
        _("Plans computed"), without=("path", "fingerprint")
    )
    personal_data["recommender.PlanSummary"] = PersonalData(_("Current plan"), without=("signature",))
    personal_data["recommender.SummaryStep"] = PersonalData(_("Current plan: steps"))
    personal_data["recommender.SummaryGap"] = PersonalData(_("Current plan: what it cannot deliver"))
    personal_data["recommender.MatchSpan"] = PersonalData(_("Match over time"))
    personal_data["recommender.SentBack"] = PersonalData(_("Plan sent back"))
