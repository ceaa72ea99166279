from django.conf import settings
from django.db import models

from lms.models import PersonalQuerySet, Profile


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
