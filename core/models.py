from typing import Self

from django.conf import settings
from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from core.access import Actor, Role


class Stamp(models.Model):
    name = models.CharField(max_length=30, primary_key=True)
    value = models.CharField(max_length=16)

    def __str__(self) -> str:
        return self.name


class AuditQuerySet(models.QuerySet["AuditEntry"]):
    def visible_to(self, user: Actor) -> Self:
        return self if user.has_role(Role.HR) else self.none()


class AuditEntry(models.Model):
    at = models.DateTimeField(_("when"), default=timezone.now, db_index=True)
    actor = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+", verbose_name=_("who")
    )
    actor_erased = models.BooleanField(default=False)  # otherwise an entry without an actor is the system's
    verb = models.CharField(_("did"), max_length=60)
    target_type = models.CharField(_("kind"), max_length=100, blank=True)
    target_id = models.CharField(max_length=40, blank=True)
    label = models.TextField(_("what"), blank=True)
    # The person whom the entry is about, so that it can be found for download and erasure.
    subject = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+", verbose_name=_("about")
    )
    changes = models.JSONField(_("details"), default=dict, encoder=DjangoJSONEncoder)

    objects = AuditQuerySet.as_manager()

    class Meta:
        ordering = ["-at", "-id"]
        verbose_name_plural = _("audit log")
        indexes = [models.Index(fields=["target_type", "target_id"])]

    def __str__(self) -> str:
        return f"{self.verb} {self.label}"


class JobQuerySet(models.QuerySet["Job"]):
    def visible_to(self, user: Actor) -> Self:
        if user.has_role(Role.ADMIN):
            return self
        own = models.Q(owner=user.pk)
        return self.filter(own | models.Q(owner=None) if user.has_role(Role.HR) else own)

    def unfinished(self) -> Self:
        return self.filter(state__in=[Job.State.QUEUED, Job.State.RUNNING])


class Job(models.Model):
    class State(models.TextChoices):
        QUEUED = "queued", _("Waiting")
        RUNNING = "running", _("Running")
        DONE = "done", _("Done")
        FAILED = "failed", _("Failed")

    title = models.CharField(_("job"), max_length=300)
    handler = models.CharField(max_length=200)
    params = models.JSONField(default=dict, encoder=DjangoJSONEncoder)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    state = models.CharField(_("state"), max_length=10, choices=State, default=State.QUEUED, db_index=True)
    percent = models.PositiveSmallIntegerField(default=0)
    message = models.CharField(max_length=300, blank=True)
    result = models.JSONField(default=dict, encoder=DjangoJSONEncoder)
    error = models.TextField(blank=True)
    next_url = models.CharField(max_length=500, blank=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    lease_until = models.DateTimeField()
    created_at = models.DateTimeField(_("started"), default=timezone.now)
    finished_at = models.DateTimeField(_("finished"), null=True)

    objects = JobQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("job", args=[self.pk])

    @property
    def finished(self) -> bool:
        return self.state in (self.State.DONE, self.State.FAILED)


class UploadQuerySet(models.QuerySet["Upload"]):
    def visible_to(self, user: Actor) -> Self:
        return self if user.has_role(Role.ADMIN) else self.filter(owner=user.pk)


class Upload(models.Model):
    """A file between upload and use. It is in the database so that a worker on any machine can read it."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    name = models.CharField(max_length=255)
    purpose = models.CharField(max_length=30, blank=True)
    options = models.JSONField(default=dict)
    report = models.JSONField(default=dict)
    created_at = models.DateTimeField(default=timezone.now)
    content = models.BinaryField()

    objects = UploadQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name


class NoticeQuerySet(models.QuerySet["Notice"]):
    def visible_to(self, user: Actor) -> Self:
        return self.filter(recipient=user.pk)


class Notice(models.Model):
    """Something that a person should know. Made by `core.notices.send`."""

    recipient = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    # The person whom the text names, so that it goes when they are erased.
    subject = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    key = models.CharField(max_length=100)
    text = models.TextField(_("notice"))
    url = models.CharField(max_length=500)
    created_at = models.DateTimeField(_("when"), default=timezone.now)
    read_at = models.DateTimeField(null=True)
    emailed_at = models.DateTimeField(null=True)

    objects = NoticeQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]
        constraints = [models.UniqueConstraint(fields=["recipient", "key"], name="one_notice_a_key")]

    def __str__(self) -> str:
        return self.text


class Mailbox(models.Model):
    """A person's daily email. Someone without a row gets it."""

    person = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    wants_digest = models.BooleanField(_("wants the daily email"), default=True)
    last_digest = models.DateField(_("last sent"), null=True)

    def __str__(self) -> str:
        return str(_("Daily email"))
