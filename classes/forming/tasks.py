from celery import shared_task

from classes.forming import actions
from classes.models import Class
from core.access import SYSTEM


@shared_task
def count_needs() -> None:
    """A company that runs no classes is spared the work."""
    if Class.objects.current().exists():
        actions.start_census(by=SYSTEM)
