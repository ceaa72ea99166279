from core import registry
from recommender.summaries import job


def register() -> None:
    registry.after_import.append(job.after_import)
    registry.schedule["recommender.summaries.tasks.refresh_summaries"] = 15 * 60
