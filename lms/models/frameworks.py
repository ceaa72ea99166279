from collections.abc import Iterable
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from core.access import Actor, Role
from core.wording import shortened
from lms.models.base import SharedQuerySet, SharedRecord, name_key

ECF = "ecf"
MAX_LEVEL = 10


def one_level() -> list[int]:
    return [1]


def validate_levels(levels: Any) -> None:
    valid = isinstance(levels, list) and all(type(n) is int and 1 <= n <= MAX_LEVEL for n in levels)
    if not (valid and levels and levels == sorted(set(levels))):
        raise ValidationError(
            gettext("Give rising whole numbers from 1 to %(most)s, such as [1, 2, 3].") % {"most": MAX_LEVEL}
        )


class Framework(SharedRecord):
    slug = models.SlugField(_("short name"), max_length=60, unique=True, allow_unicode=True)
    name = models.CharField(_("name"), max_length=300)
    description = models.TextField(_("description"), blank=True)
    ident = models.CharField(_("id in files"), max_length=255, blank=True, editable=False)
    owner = models.ForeignKey(
        "lms.Person", models.SET_NULL, null=True, blank=True, related_name="+", verbose_name=_("owner")
    )

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("framework", args=[self.pk])

    def editable_by(self, user: Actor) -> bool:
        owns_it = user.has_role(Role.TEACHER) and self.owner_id == user.pk
        return self.slug != ECF and (owns_it or user.has_role(Role.HR))


class CompetenceManager(models.Manager["Competence"]):
    def get_queryset(self) -> SharedQuerySet["Competence"]:
        # A competence's reference needs its framework.
        return SharedQuerySet(self.model, using=self._db).select_related("framework")


class Competence(SharedRecord):
    framework = models.ForeignKey(Framework, models.CASCADE, related_name="competences")
    code = models.CharField(_("code"), max_length=255)
    name = models.TextField(_("name"))
    description = models.TextField(_("description"), blank=True)
    area = models.CharField(_("area"), max_length=100, blank=True)
    levels = models.JSONField(_("defined levels"), default=one_level, validators=[validate_levels])
    parent = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="children")
    position = models.PositiveIntegerField(default=0)
    retired = models.BooleanField(_("retired"), default=False)
    ident = models.CharField(_("id in CASE files"), max_length=36, blank=True, editable=False)

    objects = CompetenceManager.from_queryset(SharedQuerySet)()  # type: ignore[misc]

    class Meta:
        ordering = ["framework_id", "position"]
        constraints = [models.UniqueConstraint(fields=["framework", "code"], name="one_code_a_framework")]

    def __str__(self) -> str:
        return f"{self.name} ({self.reference})"

    @property
    def reference(self) -> str:
        """How files and commands name it: `B.1`, or `digcomp/1.1` outside e-CF."""
        return self.code if self.framework.slug == ECF else f"{self.framework.slug}/{self.code}"

    def at_level(self, level: int) -> str:
        words = {"name": shortened(self.name, 100), "reference": self.reference, "level": level}
        return gettext("%(name)s (%(reference)s), level %(level)s") % words

    def check_level(self, level: int) -> None:
        if level not in self.levels:
            raise ValidationError(
                gettext("%(competence)s has no level %(level)s; its levels are %(levels)s.")
                % {"competence": self, "level": level, "levels": ", ".join(map(str, self.levels))}
            )

    def clean(self) -> None:
        ancestor = self.parent
        while ancestor:
            if ancestor.framework_id != self.framework_id:
                raise ValidationError({"parent": gettext("The parent must be in the same framework.")})
            if ancestor.pk == self.pk:
                raise ValidationError({"parent": gettext("A competence cannot stand below itself.")})
            ancestor = ancestor.parent


class AtDefinedLevel:
    """For models with a `competence` and a `level` that it must define."""

    def clean(self: Any) -> None:
        if self.competence_id and self.level is not None:
            try:
                self.competence.check_level(self.level)
            except ValidationError as error:
                raise ValidationError({"level": error}) from error


class Tag(SharedRecord):
    """A technology or subject, such as Java. Names match whatever their case."""

    name = models.CharField(_("name"), max_length=100)
    key = models.CharField(max_length=300, unique=True, editable=False)

    class Meta:
        ordering = ["key"]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.key = name_key(self.name)
        super().save(*args, **kwargs)

    def clean(self) -> None:
        if Tag.objects.filter(key=name_key(self.name)).exclude(pk=self.pk).exists():
            raise ValidationError({"name": gettext("There is a tag of this name already.")})

    @staticmethod
    def named(names: Iterable[str]) -> dict[str, "Tag"]:
        """The tags of these names by `name_key`, created where they are new."""
        spellings = {name_key(name): " ".join(name.split()) for name in reversed(list(names))}
        known = Tag.objects.in_bulk(spellings, field_name="key")
        new = [Tag(name=name, key=key) for key, name in spellings.items() if key not in known]
        if new:
            known |= {tag.key: tag for tag in Tag.objects.bulk_create(new)}
        return known
