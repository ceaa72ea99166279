from typing import Any
from urllib.parse import quote

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator, RegexValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from core.indexes import ScanIndex
from core.links import path_to
from lms.models.base import SharedRecord, name_key, new_ident
from lms.models.company import currency_code
from lms.models.frameworks import AtDefinedLevel, Competence, Tag

IN_HOUSE = "In-house"
# What searches and sorted lists read of every learning object.
SCANNED = ("retired", "released", "price", "currency", "ident", "skills")

web_address = RegexValidator(r"(?i)^https?://\S+\Z", _("Give a web address that starts with https://."))


def suitability(label: Any) -> "models.FloatField[float | None, float | None]":
    return models.FloatField(
        label, null=True, blank=True, validators=[MinValueValidator(1), MaxValueValidator(5)]
    )


class Provider(SharedRecord):
    name = models.CharField(_("name"), max_length=200)
    key = models.CharField(max_length=600, unique=True, editable=False)
    url_pattern = models.CharField(
        _("link pattern"),
        max_length=500,
        blank=True,
        validators=[web_address, RegexValidator(r"\{id\}", _("The pattern needs {id} in it."))],
        help_text=_("For objects without a link of their own, such as https://example.com/courses/{id}"),
    )
    subscribed = models.BooleanField(
        _("we subscribe"), default=False, help_text=_("Its learning objects then cost nothing extra.")
    )
    retired = models.BooleanField(
        _("retired"), default=False, help_text=_("Its learning objects are left out of plans.")
    )
    trusted = models.BooleanField(
        _("approve its offers in advance"),
        default=False,
        help_text=_("What its accounts publish, marks included, then reaches plans without your review."),
    )
    last_update = models.DateTimeField(_("last update"), null=True, editable=False)

    class Meta:
        ordering = ["key"]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.key = name_key(self.name)
        super().save(*args, **kwargs)
        if self.retired:
            self.accounts.update(is_active=False)

    def clean(self) -> None:
        if Provider.objects.filter(key=name_key(self.name)).exclude(pk=self.pk).exists():
            raise ValidationError({"name": gettext("There is a provider of this name already.")})

    @classmethod
    def named(cls, name: str) -> "Provider":
        return cls.objects.get_or_create(key=name_key(name), defaults={"name": name.strip()})[0]

    @classmethod
    def note_update(cls, key: str) -> None:
        # Not through `objects`: no plan depends on this, so the catalogue's stamp must stay.
        cls._base_manager.filter(key=key).update(last_update=timezone.now())


class Course(SharedRecord):
    """Learning objects that are taken in order."""

    audited_sets = ("parts",)

    provider = models.ForeignKey(Provider, models.PROTECT, related_name="courses", verbose_name=_("provider"))
    title = models.CharField(_("title"), max_length=500)

    class Meta:
        ordering = ["title"]
        constraints = [models.UniqueConstraint(fields=["provider", "title"], name="one_course_a_title")]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return path_to("course", self.pk)


class LearningObject(SharedRecord):
    audited_sets = ("marks", "tag_marks")

    class Kind(models.TextChoices):
        ONLINE = "online", _("Online course")
        VIDEO = "video", _("Video")
        BOOK = "book", _("Book")
        WORKSHOP = "workshop", _("Workshop")
        MENTORING = "mentoring", _("Mentoring")
        ASSIGNMENT = "assignment", _("Work assignment")

    provider = models.ForeignKey(
        Provider, models.PROTECT, related_name="learning_objects", verbose_name=_("provider"), db_index=False
    )
    ident = models.CharField(_("id"), max_length=255, default=new_ident, db_index=True)
    title = models.CharField(_("title"), max_length=500)
    kind = models.CharField(_("kind"), max_length=12, choices=Kind, blank=True)
    url = models.CharField(_("link"), max_length=2000, blank=True, validators=[web_address])
    minutes = models.PositiveIntegerField(
        _("minutes"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(1_000_000)],
        help_text=_("Without a duration it is left out of plans."),
    )
    minutes_estimated = models.BooleanField(_("the duration is an estimate"), default=False)
    price = models.DecimalField(
        _("price"),
        max_digits=12,
        decimal_places=2,
        null=True,
        blank=True,
        validators=[MinValueValidator(0)],
        help_text=_("Empty means unknown; 0 means free."),
    )
    currency = models.CharField(_("currency"), max_length=3, blank=True, validators=[currency_code])
    rating = models.FloatField(
        _("provider's rating"), null=True, blank=True, validators=[MinValueValidator(0), MaxValueValidator(5)]
    )
    language = models.CharField(_("language"), max_length=40, blank=True, help_text=_("A code such as en."))
    difficulty = models.CharField(_("difficulty"), max_length=60, blank=True)
    released = models.DateField(_("released"), null=True, blank=True)
    retired = models.BooleanField(_("retired"), default=False)
    # Retired by its provider, who may therefore bring it back. Any word of HR's on `retired` clears it.
    withdrawn = models.BooleanField(default=False, editable=False)
    course = models.ForeignKey(
        Course, models.SET_NULL, null=True, blank=True, related_name="parts", verbose_name=_("course")
    )
    position = models.PositiveIntegerField(_("place in the course"), null=True, blank=True)
    activist = suitability(_("suits activists"))
    reflector = suitability(_("suits reflectors"))
    theorist = suitability(_("suits theorists"))
    pragmatist = suitability(_("suits pragmatists"))
    skills = models.TextField(_("provider's skills"), blank=True, help_text=_("Separated by semicolons."))
    description = models.TextField(_("description"), blank=True)

    class Meta:
        ordering = ["title"]
        constraints = [models.UniqueConstraint(fields=["provider", "ident"], name="one_id_a_provider")]
        # Each holds all that its lists ask, so that they count and skip rows without reading them.
        indexes = [
            models.Index(fields=["title", "id", "retired", "provider"], name="objects_by_title"),
            models.Index(fields=["provider", "retired", "minutes"], name="objects_in_use"),
            ScanIndex(fields=["provider", "title", "id", *SCANNED], name="objects_to_search"),
        ]

    def __str__(self) -> str:
        return self.title

    def save(self, *args: Any, **kwargs: Any) -> None:
        only = kwargs.get("update_fields")
        if only and "retired" in only:
            self.withdrawn, kwargs["update_fields"] = False, [*only, "withdrawn"]
        self.withdrawn &= self.retired
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return path_to("learning_object", self.pk)

    @property
    def link(self) -> str:
        return self.url or self.provider.url_pattern.replace("{id}", quote(self.ident, safe=""))


class Mark(AtDefinedLevel, SharedRecord):
    """A rung that a learning object teaches."""

    learning_object = models.ForeignKey(LearningObject, models.CASCADE, related_name="marks", db_index=False)
    competence = models.ForeignKey(Competence, models.PROTECT, related_name="marks")
    level = models.PositiveSmallIntegerField(_("level"))
    proposed = models.BooleanField(_("began as a proposal"), default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["learning_object", "competence", "level"], name="one_mark_a_rung")
        ]

    def __str__(self) -> str:
        return f"{self.competence.reference}:{self.level}"

    @property
    def in_words(self) -> str:
        return self.competence.at_level(self.level)


class TagMark(SharedRecord):
    """A tag that a learning object teaches, or only uses."""

    learning_object = models.ForeignKey(
        LearningObject, models.CASCADE, related_name="tag_marks", db_index=False
    )
    tag = models.ForeignKey(Tag, models.CASCADE, related_name="marks")
    taught = models.BooleanField(_("taught, not only used"), default=True)
    proposed = models.BooleanField(_("began as a proposal"), default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["learning_object", "tag"], name="one_mark_a_tag")]

    def __str__(self) -> str:
        return f"{'teaches' if self.taught else 'uses'} {self.tag}"
