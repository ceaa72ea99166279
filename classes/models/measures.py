"""What `classes.agents` works out. Someone without a row is neutral, and no page shows these numbers.

Trust and Reputation are empty while peer ratings are off, so readers need not check the switch.
"""

from django.db import models
from django.utils.translation import gettext

from lms.models import Person


class Attitude(models.Model):
    """From 0, only asks for help, to 1, only offers it. It counts finished weeks."""

    person = models.OneToOneField(Person, models.CASCADE, primary_key=True, related_name="+")
    value = models.FloatField()

    def __str__(self) -> str:
        return gettext("Attitude")


class Reputation(models.Model):
    """The trust in a person of anyone who has not rated them."""

    person = models.OneToOneField(Person, models.CASCADE, primary_key=True, related_name="+")
    value = models.FloatField()
    raters = models.PositiveIntegerField()

    def __str__(self) -> str:
        return gettext("Reputation")


class Trust(models.Model):
    """One row for each rated pair."""

    rater = models.ForeignKey(Person, models.CASCADE, related_name="+", db_index=False)
    rated = models.ForeignKey(Person, models.CASCADE, related_name="+")
    reliability = models.FloatField()
    ratings = models.PositiveIntegerField()
    value = models.FloatField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["rater", "rated"], name="one_trust_a_pair")]

    def __str__(self) -> str:
        return gettext("Trust")
