"""Celery looks for an app's tasks here."""

import recommender.approvals.tasks
import recommender.summaries.tasks  # noqa: F401
