from celery import shared_task

from lms.assessments import reminders


@shared_task
def send_reminders() -> None:
    reminders.remind_on_schedule()
    reminders.announce_expiries()
