from typing import Self

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from core.access import Actor, Role
from core.models import Job
from lms.models import Framework


class DraftQuerySet(models.QuerySet["Draft"]):
    def visible_to(self, user: Actor) -> Self:
        return self.filter(owner=user.pk) if user.has_role(Role.TEACHER) else self.none()


class Draft(models.Model):
    """A teacher's tree. Nobody else sees it, or any later change to it, until it is published."""

    class Method(models.TextChoices):
        BEST = "best", _("Recommended")
        PAPER = "paper", _("The research paper’s method, for comparison")

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    name = models.CharField(_("name"), max_length=300)
    nodes = models.JSONField(default=list)  # of nodes.Node
    size = models.PositiveIntegerField(_("statements"), default=0)
    # Rises with each change to the tree, so that a tab which missed one cannot save over it.
    version = models.PositiveIntegerField(default=1)
    changed_at = models.DateTimeField(_("changed"), auto_now=True)

    method = models.CharField(_("method"), max_length=10, choices=Method, default=Method.BEST)
    bloom_verbs = models.JSONField(default=dict)
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    candidates = models.JSONField(default=list)  # of nodes.Arrangement
    headings = models.JSONField(default=list)  # of nodes.OfferedHeading
    verdict = models.JSONField(default=dict)

    # The framework that the tree came from or was published as.
    framework = models.ForeignKey(Framework, models.SET_NULL, null=True, related_name="+")
    published_version = models.PositiveIntegerField(null=True)

    objects = DraftQuerySet.as_manager()

    class Meta:
        ordering = ["-changed_at"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tree", args=[self.pk])

    def editable_by(self, user: Actor) -> bool:
        return user.has_role(Role.TEACHER) and user.pk == self.owner_id

    @property
    def is_published(self) -> bool:
        return self.framework_id is not None and self.published_version is not None

    @property
    def has_unpublished_changes(self) -> bool:
        return self.is_published and self.published_version != self.version
