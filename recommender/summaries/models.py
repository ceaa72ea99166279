"""What reports need of the plan that each person follows. `api` keeps these rows current."""

from django.conf import settings
from django.db import models

from lms.models import Competence, LearningObject, PersonalQuerySet, Profile, Tag


class PlanSummary(models.Model):
    """Matches run from 0 to 1."""

    person = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="summary"
    )
    profile = models.ForeignKey(Profile, models.CASCADE, related_name="+")
    objective = models.CharField(max_length=10)
    signature = models.CharField(max_length=32)  # see `staleness`

    # By confirmed levels alone. Null when nothing that the role asks for has been assessed.
    confirmed_match = models.FloatField(null=True)
    ready = models.BooleanField()  # the threshold, mandatory levels and tags are all confirmed

    # As the plan sees it, which counts self-ratings and completions too.
    match_now = models.FloatField()
    match_after = models.FloatField()
    threshold_met = models.BooleanField()  # after the plan
    reaches_role = models.BooleanField()  # and with every mandatory level and tag
    lacks_nothing = models.BooleanField()  # any steps are there only because they were started

    step_count = models.PositiveIntegerField()
    minutes = models.PositiveBigIntegerField()
    known_cost = models.DecimalField(max_digits=24, decimal_places=2)  # in the company's currency
    unpriced_steps = models.PositiveIntegerField()

    objects = PersonalQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.person} to {self.profile}"


class SummaryStep(models.Model):
    person = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="summary_steps")
    learning_object = models.ForeignKey(LearningObject, models.CASCADE, related_name="+")
    number = models.PositiveIntegerField()
    minutes = models.PositiveIntegerField()
    price = models.DecimalField(max_digits=24, decimal_places=2, null=True)  # null when unknown

    objects = PersonalQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.number}. {self.learning_object}"


class SummaryGap(models.Model):
    """A rung or a tag that the plan should deliver and cannot."""

    person = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="summary_gaps")
    competence = models.ForeignKey(Competence, models.CASCADE, null=True, related_name="+")
    level = models.PositiveSmallIntegerField(null=True)
    tag = models.ForeignKey(Tag, models.CASCADE, null=True, related_name="+")
    cause = models.CharField(max_length=12)  # a `recommender.api.Cause`
    essential = models.BooleanField()

    objects = PersonalQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.competence}:{self.level}" if self.competence else str(self.tag)


class MatchSpan(models.Model):
    """A person's confirmed match with today's target role, as it stood at the end of some months.

    Months are named by their first day. `until` is the first that the span no longer covers.
    """

    person = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="match_spans")
    since = models.DateField()
    until = models.DateField(null=True)
    match = models.FloatField()
    ready = models.BooleanField()

    objects = PersonalQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["since", "until", "person", "match", "ready"], name="spans_by_month")]

    def __str__(self) -> str:
        return f"{self.match:.0%} since {self.since}"


class SummaryChunk(models.Model):
    """A range of people's primary keys that waits to be refreshed. See `job`."""

    first = models.BigIntegerField()
    last = models.BigIntegerField()
    taken = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.first} to {self.last}"
