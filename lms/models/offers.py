from typing import Self

from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from core.access import Actor, Role
from lms.models.catalogue import Provider


class SubmissionQuerySet(models.QuerySet["Submission"]):
    def visible_to(self, user: Actor) -> Self:
        if user.has_role(Role.HR):
            return self
        return self.filter(provider__accounts=user.pk) if user.has_role(Role.PROVIDER) else self.none()

    def waiting(self) -> Self:
        return self.filter(rejection="", provider__retired=False)


class Submission(models.Model):
    """A new offer, or a change to one, that HR has not approved.

    It is held apart from the catalogue, so plans, rankings and searches need not know about approval.
    A provider's next edit replaces the row, so a primary key stands for exactly what HR saw.
    """

    provider = models.ForeignKey(Provider, models.CASCADE, related_name="submissions", db_index=False)
    ident = models.CharField(_("id"), max_length=255)
    title = models.CharField(_("title"), max_length=500)
    # Only what differs from the catalogue.
    changes = models.JSONField(encoder=DjangoJSONEncoder)
    submitted_at = models.DateTimeField(_("submitted"), default=timezone.now)
    rejection = models.TextField(_("why it was rejected"), blank=True)

    objects = SubmissionQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["provider", "ident"], name="one_submission_an_offer")]

    def __str__(self) -> str:
        return self.title
