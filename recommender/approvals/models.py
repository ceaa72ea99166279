"""Decisions about plans. A plan is always recomputed, so a decision keeps a copy of what was decided on."""

from typing import Self

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from core.access import Actor, Role
from lms.models import LearningObject, Person, PersonalQuerySet, Profile

MAX_COMMENT = 1000


def _in_force(way: str = "") -> models.Q:
    """Neither withdrawn nor replaced, and for the role that an active person is still heading for."""
    conditions = {
        "state": PlanApproval.State.APPROVED,
        "person__is_active": True,
        "person__profile": models.F(f"{way}profile"),
        "profile__retired": False,
    }
    return models.Q(**{f"{way}{name}": value for name, value in conditions.items()})


class PlanApprovalQuerySet(PersonalQuerySet["PlanApproval"]):
    def in_force(self) -> Self:
        return self.filter(_in_force())


class PlanApproval(models.Model):
    class State(models.TextChoices):
        APPROVED = "approved", _("Approved")
        REPLACED = "replaced", _("Replaced")
        WITHDRAWN = "withdrawn", _("Withdrawn")

    person = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="plan_approvals")
    profile = models.ForeignKey(Profile, models.SET_NULL, null=True, related_name="+")
    state = models.CharField(_("state"), max_length=10, choices=State, default=State.APPROVED)
    approved_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    approved_on = models.DateField(_("approved on"), default=timezone.localdate)
    due = models.DateField(_("due"))
    # The sums of its steps. `cost` is in the company's currency, without the `unpriced_steps`.
    minutes = models.PositiveIntegerField(_("minutes"))
    cost = models.DecimalField(_("cost"), max_digits=18, decimal_places=2)
    unpriced_steps = models.PositiveIntegerField(_("steps without a price"))
    # The plan now needs more than this allows. `growth` keeps it as current as the person's summary.
    outgrown = models.BooleanField(default=False, editable=False)

    objects = PlanApprovalQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]
        constraints = [
            models.UniqueConstraint(
                fields=["person"], condition=models.Q(state="approved"), name="one_approved_plan"
            )
        ]

    def __str__(self) -> str:
        return gettext("Plan due %(date)s") % {"date": self.due}


class ApprovedStepQuerySet(models.QuerySet["ApprovedStep"]):
    def visible_to(self, user: Actor) -> Self:
        if user.has_role(Role.HR):
            return self
        return self.filter(approval__person__in=Person.objects.visible_to(user))

    def in_force(self) -> Self:
        return self.filter(_in_force("approval__"))


class ApprovedStep(models.Model):
    approval = models.ForeignKey(PlanApproval, models.CASCADE, related_name="steps", db_index=False)
    number = models.PositiveIntegerField(_("step"))
    learning_object = models.ForeignKey(LearningObject, models.PROTECT, related_name="+")
    minutes = models.PositiveIntegerField(_("minutes"))
    price = models.DecimalField(_("price"), max_digits=18, decimal_places=2, null=True)  # None when unknown
    due = models.DateField(_("due"), db_index=True)

    objects = ApprovedStepQuerySet.as_manager()

    class Meta:
        ordering = ["approval_id", "number"]
        constraints = [
            models.UniqueConstraint(fields=["approval", "learning_object"], name="one_approved_step")
        ]

    def __str__(self) -> str:
        return str(self.learning_object)


class SentBack(models.Model):
    """A plan that waits for its owner, and stays out of the inbox until they ask again."""

    person = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="sent_back")
    profile = models.ForeignKey(Profile, models.CASCADE, related_name="+")
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    date = models.DateField(_("date"), default=timezone.localdate)
    comment = models.TextField(_("comment"), max_length=MAX_COMMENT)

    objects = PersonalQuerySet.as_manager()

    def __str__(self) -> str:
        return gettext("Plan sent back on %(date)s") % {"date": self.date}
