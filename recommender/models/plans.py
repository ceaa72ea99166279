from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from lms.models import LearningObject, PersonalQuerySet, Profile

# The objectives that people choose between.
KINDS = {"shortest": _("Fastest"), "cheapest": _("Cheapest"), "fit": _("Best fit")}


class StoredPlan(models.Model):
    """A computed path. It is served only while `fingerprint` matches its inputs, so read it through `api`."""

    person = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="plans", db_index=False)
    profile = models.ForeignKey(Profile, models.CASCADE, related_name="+")
    objective = models.CharField(max_length=10)
    fingerprint = models.CharField(max_length=32)
    path = models.JSONField()

    objects = PersonalQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["person", "profile", "objective"], name="one_plan")]

    def __str__(self) -> str:
        return f"{self.person} to {self.profile} ({self.objective})"


class PlanChoice(models.Model):
    """The kind of plan that a person follows. Without one it is the shortest."""

    person = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="plan_choice")
    objective = models.CharField(max_length=10, choices=KINDS)

    objects = PersonalQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.person}: {self.objective}"


class StepSwap(models.Model):
    """A step that a person put in the place of another, on their way to one role."""

    person = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="swaps")
    profile = models.ForeignKey(Profile, models.CASCADE, related_name="+")
    replaced = models.ForeignKey(LearningObject, models.CASCADE, related_name="+")
    chosen = models.ForeignKey(LearningObject, models.CASCADE, related_name="+")

    objects = PersonalQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.chosen} in place of {self.replaced}"
