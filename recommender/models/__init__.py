from recommender.models import preferences, proposals
from recommender.models.plans import StoredPlan

__all__ = ["StoredPlan", "preferences", "proposals"]
