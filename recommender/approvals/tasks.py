from celery import shared_task

from lms.models import Person
from recommender.approvals import notices
from recommender.summaries import api as summaries


@shared_task
def remind_of_plans() -> None:
    # While a job refreshes the summaries, the next tick will do.
    if summaries.bring_up_to_date(Person.objects.all()).current:
        notices.remind()
