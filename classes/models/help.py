"""The interactions that attitude and trust are worked out from."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from classes.models.classes import Class
from lms.models import Person

TOP_MARK = 5


def share_of(mark: float) -> float:
    """People rate from 1 to 5, and the measures run from 0 to 1."""
    return (mark - 1) / (TOP_MARK - 1)


class HelpRequest(models.Model):
    # An imported one has no class, and a key by which its row is known again.
    klass = models.ForeignKey(Class, models.SET_NULL, null=True, related_name="help_requests")
    import_key = models.CharField(max_length=64, null=True, unique=True, editable=False)  # noqa: DJ001
    asker = models.ForeignKey(Person, models.CASCADE, related_name="help_requests")
    text = models.TextField(_("what do you need help with?"), max_length=2000)
    at = models.DateTimeField(default=timezone.now, db_index=True)
    done = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.text[:60]


class Offer(models.Model):
    request = models.ForeignKey(HelpRequest, models.CASCADE, related_name="offers", db_index=False)
    helper = models.ForeignKey(Person, models.CASCADE, related_name="help_offers")
    note = models.CharField(max_length=500, blank=True)
    at = models.DateTimeField(default=timezone.now, db_index=True)
    helped = models.BooleanField(default=False)  # says the asker, who may then rate it

    class Meta:
        ordering = ["at", "pk"]
        constraints = [models.UniqueConstraint(fields=["request", "helper"], name="one_offer_a_request")]

    def __str__(self) -> str:
        return str(self.request)


class Rating(models.Model):
    """What the asker thought of the help. No page shows the numbers."""

    offer = models.OneToOneField(Offer, models.CASCADE, related_name="rating")
    feedback = models.FloatField()
    relevance = models.FloatField()
    at = models.DateTimeField(default=timezone.now)
    counted = models.BooleanField(default=False, db_index=True)  # in Trust and Reputation

    class Meta:
        constraints = [
            models.CheckConstraint(
                name="rating_from_0_to_1", condition=models.Q(feedback__range=(0, 1), relevance__range=(0, 1))
            )
        ]

    def __str__(self) -> str:
        return str(_("A peer rating"))


class PeerRatings(models.Model):
    """HR's switch. There is at most one row; without it ratings are off."""

    enabled = models.BooleanField(default=False)

    def __str__(self) -> str:
        return str(_("Peer ratings"))

    @classmethod
    def are_on(cls) -> bool:
        return cls.objects.filter(enabled=True).exists()
