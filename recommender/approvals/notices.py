"""Who is told what about approvals."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator

from django.db.models import Count, Max, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from core.notices import Message, send, settle
from lms.models import Person
from recommender.approvals.models import PlanApproval, SentBack
from recommender.approvals.queries import overdue_steps
from recommender.approvals.standing import Status, waiting


def approved(approvals: Iterable[PlanApproval]) -> None:
    text = _("Your plan is approved, and due on %(date)s.")
    send(
        _to_owner(each.person_id, f"plan-{each.pk}-approved", text % {"date": date_format(each.due)})
        for each in approvals
    )


def sent_back(returned: Iterable[SentBack]) -> None:
    text = _("Your plan was sent back with a comment.")
    send(_to_owner(each.person_id, _sent_back_key(each), text) for each in returned)


def _sent_back_key(returned: SentBack) -> str:
    return f"plan-sent-back-{returned.pk}"


def withdrawn(approvals: Iterable[PlanApproval]) -> None:
    text = _("The approval of your plan was withdrawn.")
    send(_to_owner(each.person_id, f"plan-{each.pk}-withdrawn", text) for each in approvals)


def decided(people: Collection[int]) -> None:
    """Nobody need look into these plans any longer."""
    settle(Q(key__startswith="plan-asked-again-") | Q(key__endswith="-grew"), subject__in=people)


def asked_again(person: Person, returned: SentBack) -> None:
    text = _("%(name)s asks again for their plan to be approved.") % {"name": person}
    settle(recipient=person, key=_sent_back_key(returned))
    recipients = _approvers()(person.pk, person.manager_id)
    send(_about(person.pk, each, f"plan-asked-again-{returned.pk}", text) for each in recipients)


def remind() -> None:
    """Safe to run at any time, once the summaries are current."""
    approvers = _approvers()
    send([*_overdue(approvers), *_waiting(approvers)])


Approvers = Callable[[int, int | None], list[int]]


def _approvers() -> Approvers:
    """A person's line manager, or HR when they have none."""
    active = Person.objects.active()
    managers = set(active.filter(pk__in=active.values("manager")).values_list("pk", flat=True))
    hr = list(active.filter(is_hr=True).values_list("pk", flat=True))
    return lambda person, manager: (
        [manager] if manager and manager in managers else [pk for pk in hr if pk != person]
    )


def _overdue(approvers: Approvers) -> Iterator[Message]:
    """Once for each step that falls due, and not once a day."""
    late = overdue_steps(Person.objects.active()).order_by()
    rows = late.values_list("approval__person", "approval__person__name", "approval__person__manager")
    for person, name, manager, count, last in rows.annotate(Count("pk"), Max("pk")):
        key, words = f"plan-step-{last}-overdue", {"count": count, "name": name}
        own = ngettext(
            "%(count)s step of your plan is overdue.", "%(count)s steps of your plan are overdue.", count
        )
        yield _to_owner(person, key, own % words)
        theirs = ngettext(
            "%(name)s has %(count)s overdue step.", "%(name)s has %(count)s overdue steps.", count
        )
        yield from (_about(person, each, key, theirs % words) for each in approvers(person, manager))


def _waiting(approvers: Approvers) -> Iterator[Message]:
    """A grown plan at once, and the size of the inbox once a week."""
    approvals = dict(PlanApproval.objects.in_force().values_list("person", "pk"))
    inboxes: Counter[int] = Counter()
    rows = waiting(Person.objects.active()).values_list("person", "person__name", "person__manager", "status")
    for person, name, manager, status in rows:
        recipients = approvers(person, manager)
        inboxes.update(recipients)
        if status == Status.GROWN and person in approvals:
            text = _("The plan of %(name)s has grown since it was approved.") % {"name": name}
            yield from (_about(person, each, f"plan-{approvals[person]}-grew", text) for each in recipients)
    key = f"plans-waiting-{timezone.localdate():%G-%V}"
    for recipient, count in inboxes.items():
        text = ngettext(
            "%(count)s plan waits for your approval.", "%(count)s plans wait for your approval.", count
        )
        yield Message(recipient, key, text % {"count": count}, reverse("plans_inbox"))


def _to_owner(person: int, key: str, text: str) -> Message:
    return Message(person, key, text, f"{reverse('my_plan')}#approval")


def _about(person: int, recipient: int, key: str, text: str) -> Message:
    return Message(recipient, key, text, reverse("review_plan", args=[person]), person)
