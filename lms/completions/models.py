from typing import Self

from django.db import models
from django.utils.translation import gettext_lazy as _

from core.access import Actor, Role
from lms.models.catalogue import LearningObject, Provider
from lms.models.people import Person
from lms.models.records import Progress


class ForHrQuerySet(models.QuerySet):
    def visible_to(self, user: Actor) -> Self:
        return self if user.has_role(Role.HR) else self.none()


class ReportedCompletion(models.Model):
    """Another system's word that someone completed something, in its own names for both."""

    class State(models.TextChoices):
        WAITING = "waiting", _("Waiting")
        RECORDED = "recorded", _("Recorded")
        DISMISSED = "dismissed", _("Dismissed")

    class Source(models.TextChoices):
        XAPI = "xapi", _("xAPI")
        FILE = "file", _("File")

    class NamedBy(models.TextChoices):
        ADDRESS = "address", _("Email address")
        SHA1 = "sha1", _("Hashed email address")
        ACCOUNT = "account", _("Id or user name")
        NAME = "name", _("Name")

    # Of what was said, so that saying it again adds nothing.
    digest = models.CharField(max_length=64, unique=True)
    source = models.CharField(_("source"), max_length=4, choices=Source)
    sender = models.ForeignKey(Person, models.SET_NULL, null=True, related_name="+", verbose_name=_("sender"))
    # If set, only this provider's objects can be meant.
    provider = models.ForeignKey(Provider, models.CASCADE, null=True, related_name="+")
    received = models.DateTimeField(_("received"), auto_now_add=True)
    date = models.DateField(_("completed on"))

    named_by = models.CharField(_("learner named by"), max_length=7, choices=NamedBy)
    learner = models.CharField(_("learner"), max_length=500)
    learner_name = models.CharField(_("learner's name"), max_length=200, blank=True)
    home = models.CharField(_("the account's site"), max_length=500, blank=True)
    link = models.CharField(_("link"), max_length=2000, blank=True)
    ident = models.CharField(_("id"), max_length=2000, blank=True)
    title = models.CharField(_("title"), max_length=500, blank=True)

    state = models.CharField(_("state"), max_length=10, choices=State, default=State.WAITING, db_index=True)
    person = models.ForeignKey(Person, models.CASCADE, null=True, related_name="+")
    learning_object = models.ForeignKey(LearningObject, models.SET_NULL, null=True, related_name="+")
    # Whether the completion came from this report, and what stood before it, for when it is withdrawn.
    counted = models.BooleanField(_("made the completion"), default=False)
    earlier_state = models.CharField(max_length=10, choices=Progress.State, blank=True)
    earlier_date = models.DateField(null=True)

    objects = ForHrQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]
        verbose_name_plural = _("completions reported by other systems")

    def __str__(self) -> str:
        return f"{self.title or self.activity}, {self.date}"

    @property
    def activity(self) -> str:
        return self.link or self.ident or self.title


class Alias(models.Model):
    """HR's word on whom or what another system's name means. With neither, the name is to be ignored."""

    digest = models.CharField(max_length=64, unique=True)
    name = models.CharField(_("name in the other system"), max_length=2000)
    provider = models.ForeignKey(Provider, models.CASCADE, null=True, related_name="+")
    person = models.ForeignKey(Person, models.CASCADE, null=True, related_name="+")
    learning_object = models.ForeignKey(LearningObject, models.CASCADE, null=True, related_name="+")

    objects = ForHrQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]
        verbose_name_plural = _("names in other systems")

    def __str__(self) -> str:
        return self.name
