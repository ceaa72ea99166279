"""What rankings depend on besides the catalogue. Style scores are fields of the person."""

from typing import Any, Self

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models, transaction
from django.db.models.functions import Coalesce
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from core import stamps
from core.access import Actor, Role
from lms.models import Progress
from recommender.ranking.taste import CRITERIA

# The stamp that changes with any rating and with the company's weights.
RANKING = "ranking"


def weight(label: Any) -> "models.PositiveSmallIntegerField[int, int]":
    return models.PositiveSmallIntegerField(label, validators=[MaxValueValidator(100)])


class CriterionWeights(models.Model):
    """A learner's own weights. The one row without a person holds the company's."""

    person = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, editable=False, related_name="criterion_weights"
    )
    style = weight(_("style"))
    quality = weight(_("quality"))
    time = weight(_("time"))
    price = weight(_("price"))

    class Meta:
        verbose_name_plural = _("criterion weights")
        constraints = [
            models.UniqueConstraint(
                Coalesce("person", 0, output_field=models.BigIntegerField()), name="one_set_of_weights"
            )
        ]

    def __str__(self) -> str:
        return gettext("Own ranking weights") if self.person_id else gettext("Company ranking weights")

    @transaction.atomic
    def save(self, *args: Any, **kwargs: Any) -> None:
        if self.person_id is None:
            stamps.touch(RANKING)
        super().save(*args, **kwargs)

    def clean(self) -> None:
        if all(getattr(self, name) == 0 for name in CRITERIA):
            raise ValidationError({CRITERIA[0]: gettext("Give at least one criterion a weight above 0.")})

    def editable_by(self, user: Actor) -> bool:
        return user.pk == self.person_id if self.person_id else user.has_role(Role.HR)


class TutorshipQuerySet(models.QuerySet["Tutorship"]):
    def visible_to(self, user: Actor) -> Self:
        return self.filter(tutor=user.pk, person__is_active=True)


class Tutorship(models.Model):
    """The one colleague whom a learner lets read their preferences."""

    person = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="tutorship")
    tutor = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="tutees")

    objects = TutorshipQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.tutor} tutors {self.person}"


class RatingQuerySet(stamps.StampedQuerySet["Rating"]):
    def counted(self) -> Self:
        return self.filter(progress__state=Progress.State.COMPLETED)


class Rating(stamps.Stamped):
    """It hangs on the completion, so there is one a person and object, and it goes when that goes."""

    stamp = RANKING

    progress = models.OneToOneField(Progress, models.CASCADE, related_name="rating")
    stars = models.PositiveSmallIntegerField(
        _("rating"), validators=[MinValueValidator(1), MaxValueValidator(5)]
    )

    objects = RatingQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.progress.learning_object}: {self.stars}"


# A cascade and a change of state pass by the rating's own methods, which is where the stamp is touched.


@receiver(post_delete, sender=Rating)
def _rating_went(**kwargs: Any) -> None:
    stamps.touch(RANKING)


@receiver(post_save, sender=Progress)
def _progress_changed(instance: Progress, created: bool, **kwargs: Any) -> None:
    if not created and Rating.objects.filter(progress=instance).exists():
        stamps.touch(RANKING)
