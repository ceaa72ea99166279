from recommender.agenda.models import StudyWeek
from recommender.approvals.models import ApprovedStep, PlanApproval, SentBack
from recommender.models.curation import DismissedDecline
from recommender.models.plans import PlanChoice, StepSwap, StoredPlan
from recommender.models.preferences import CriterionWeights, Rating, Tutorship
from recommender.models.proposals import Change, Decision, Embedding, MarkingRules, PlanGap, Proposal
from recommender.summaries.models import PlanSummary

__all__ = [
    "ApprovedStep",
    "Change",
    "CriterionWeights",
    "Decision",
    "DismissedDecline",
    "Embedding",
    "MarkingRules",
    "PlanApproval",
    "PlanChoice",
    "PlanGap",
    "PlanSummary",
    "Proposal",
    "Rating",
    "SentBack",
    "StepSwap",
    "StoredPlan",
    "StudyWeek",
    "Tutorship",
]
