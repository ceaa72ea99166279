from typing import Self

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from classes.models.classes import Class, Session
from lms.models import Person


class MembershipQuerySet(models.QuerySet["Membership"]):
    def members(self) -> Self:
        return self.filter(state=Membership.State.MEMBER)

    def waiting(self) -> Self:
        """In the order in which they were accepted."""
        return self.filter(state=Membership.State.WAITING).order_by("since", "pk")

    def live(self) -> Self:
        """Everyone who is in, or on their way in."""
        return self.exclude(state__in=[Membership.State.LEFT, Membership.State.DECLINED])


class Membership(models.Model):
    """Where one person stands with one class. Only `classes.actions.seats` changes the state."""

    class State(models.TextChoices):
        REQUESTED = "requested", _("Asked to join")
        INVITED = "invited", _("Invited")
        WAITING = "waiting", _("Waiting for a seat")
        MEMBER = "member", _("Member")
        LEFT = "left", _("Left")  # the learner's own no, to a seat, a request or an invitation
        DECLINED = "declined", _("Declined")  # the manager's no

    klass = models.ForeignKey(Class, models.CASCADE, related_name="memberships", db_index=False)
    person = models.ForeignKey(Person, models.CASCADE, related_name="memberships")
    state = models.CharField(_("state"), max_length=10, choices=State)
    since = models.DateTimeField(_("since"), default=timezone.now)
    # In a move: the class whose seat is given up once this one is sure.
    instead_of = models.ForeignKey(Class, models.SET_NULL, null=True, blank=True, related_name="+")
    completed_on = models.DateField(_("completed"), null=True, blank=True)

    objects = MembershipQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["klass", "person"], name="one_membership")]

    def __str__(self) -> str:
        return f"{self.klass}: {self.get_state_display()}"


class Attendance(models.Model):
    session = models.ForeignKey(Session, models.CASCADE, related_name="attendances", db_index=False)
    person = models.ForeignKey(Person, models.CASCADE, related_name="attendances")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["session", "person"], name="one_attendance")]

    def __str__(self) -> str:
        return str(self.session)
