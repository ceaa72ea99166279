from celery import shared_task

from recommender.summaries import job


@shared_task
def refresh_summaries() -> None:
    job.start_if_needed()


@shared_task
def help_refresh() -> None:
    """One chunk, then to the back of the queue, so that other work gets its turn."""
    if chunk := job.take():
        job.finish(chunk)
        job.invite_helper()
