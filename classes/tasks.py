from celery import shared_task

from classes import agents
from classes.actions.seats import fill_seats
from classes.models import Class, Membership


@shared_task
def count_new_ratings() -> None:
    agents.count_new_ratings()


@shared_task
def update_attitudes() -> None:
    agents.update_attitudes()


@shared_task
def recompute_measures() -> None:
    agents.update_attitudes()
    agents.recompute_trust()


@shared_task
def seat_people_waiting() -> None:
    """For what no click sets off: someone waiting has regained the minimum grade, or a member was erased."""
    for klass in Class.objects.upcoming().filter(memberships__state=Membership.State.WAITING).distinct():
        fill_seats(klass)
