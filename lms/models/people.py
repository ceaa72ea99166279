from functools import cached_property
from typing import Any, Self

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models.expressions import RawSQL
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from core.access import Actor, Role
from core.errors import Refused
from core.links import path_to
from lms.models.base import STYLES, new_ident
from lms.models.catalogue import Provider
from lms.models.profiles import Profile

# UNION, not UNION ALL, so that the query would end even on a cycle.
_LINE_OF = """
    WITH RECURSIVE line(id) AS (
        SELECT id FROM lms_person WHERE manager_id = %s
        UNION SELECT report.id FROM lms_person report JOIN line ON report.manager_id = line.id
    ) SELECT id FROM line
"""


def style_score(label: Any) -> "models.FloatField[float | None, float | None]":
    return models.FloatField(
        label, null=True, blank=True, validators=[MinValueValidator(0), MaxValueValidator(100)]
    )


class PersonQuerySet(models.QuerySet["Person"]):
    """Only a bare `all` or `filter` finds providers' accounts, as signing in needs."""

    def employees(self) -> Self:
        return self.filter(provider=None)

    def visible_to(self, user: Actor) -> Self:
        if user.has_role(Role.HR):
            return self.employees()
        return self.employees().filter(models.Q(pk=user.pk) | models.Q(pk__in=RawSQL(_LINE_OF, [user.pk])))

    def below(self, manager: Actor) -> Self:
        """The manager's reports, at any depth."""
        return self.filter(pk__in=RawSQL(_LINE_OF, [manager.pk]))

    def active(self) -> Self:
        return self.employees().filter(is_active=True)

    def able_to_sign_in(self) -> Self:
        """Active employees, and providers' active accounts."""
        return self.filter(is_active=True).exclude(provider__retired=True)

    def identified_by(self, id_or_email: str) -> "Person":
        people = self.employees()
        person = people.filter(ident=id_or_email).first() or people.filter(email=id_or_email.lower()).first()
        if person is None:
            raise Refused(gettext("Nobody has the id or email address “%(key)s”.") % {"key": id_or_email})
        return person


class PersonManager(BaseUserManager["Person"]):
    def get_by_natural_key(self, email: str | None) -> "Person":
        return self.get(email=(email or "").lower())

    def create_superuser(self, email: str, password: str | None = None, **fields: Any) -> "Person":
        person = self.model(email=email, is_superuser=True, **fields)
        person.set_password(password)
        person.save()
        return person


class Person(AbstractBaseUser):
    """An employee, and their account: someone without a password cannot sign in until invited.

    With a `provider` it is an outsider's account instead, which has that role and no other.
    """

    USERNAME_FIELD = EMAIL_FIELD = "email"
    REQUIRED_FIELDS = ["name"]

    unaudited_fields = ("password", "last_login", *STYLES)

    ident = models.CharField(_("id"), max_length=255, unique=True, default=new_ident)
    name = models.CharField(_("name"), max_length=200, db_index=True)
    email = models.EmailField(_("email address"), unique=True, null=True, blank=True)
    password = models.CharField(_("password"), max_length=128, default="!")
    department = models.CharField(_("department"), max_length=200, blank=True, db_index=True)
    manager = models.ForeignKey(
        "self",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="reports",
        limit_choices_to={"provider": None},
        verbose_name=_("line manager"),
    )
    profile = models.ForeignKey(
        Profile, models.SET_NULL, null=True, blank=True, related_name="people", verbose_name=_("target role")
    )
    # A role and not a flag, so that a bulk write of another target also ends the person's own choice.
    chosen_profile = models.ForeignKey(
        Profile, models.SET_NULL, null=True, blank=True, editable=False, related_name="+"
    )
    provider = models.ForeignKey(
        Provider, models.PROTECT, null=True, editable=False, related_name="accounts", db_index=False
    )
    is_active = models.BooleanField(_("active"), default=True)
    is_hr = models.BooleanField(_("HR manager"), default=False)
    is_teacher = models.BooleanField(_("teacher"), default=False)
    is_superuser = models.BooleanField(_("administrator"), default=False)
    unread_languages = models.JSONField(_("languages that they do not read"), default=list, blank=True)
    activist = style_score(_("activist"))
    reflector = style_score(_("reflector"))
    theorist = style_score(_("theorist"))
    pragmatist = style_score(_("pragmatist"))

    objects = PersonManager.from_queryset(PersonQuerySet)()

    class Meta:
        ordering = ["name"]
        verbose_name_plural = _("people")
        # Partial, or SQLite would take it for a quick way to those without a provider, who are nearly all.
        indexes = [
            models.Index(
                fields=["provider"], condition=models.Q(provider__isnull=False), name="provider_accounts"
            )
        ]
        constraints = [
            models.CheckConstraint(
                name="a_provider_is_no_employee",
                condition=models.Q(provider=None)
                | models.Q(is_hr=False, is_teacher=False, is_superuser=False, manager=None, profile=None),
            )
        ]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self._normalise_email()
        if self.chosen_profile_id not in (None, self.profile_id):
            self.chosen_profile = None
            if kwargs.get("update_fields"):
                kwargs["update_fields"] = [*kwargs["update_fields"], "chosen_profile"]
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        if self.provider_id:
            return path_to("edit_provider", self.provider_id)
        return path_to("person", self.pk)

    def clean(self) -> None:
        self._normalise_email()
        if self.pk and self.manager_id:
            in_own_line = Person.objects.below(self).filter(pk=self.manager_id).exists()
            if in_own_line or self.manager_id == self.pk:
                raise ValidationError(
                    {"manager": gettext("Nobody can report to themselves or to their own report.")}
                )

    def _normalise_email(self) -> None:
        self.email = self.email.strip().lower() if self.email else None

    def has_role(self, *roles: Role) -> bool:
        return self.is_active and any(self._has(role) for role in roles)

    def _has(self, role: Role) -> bool:
        if self.provider:
            return role == Role.PROVIDER and not self.provider.retired
        match role:
            case Role.EMPLOYEE:
                return True
            case Role.MANAGER:
                return self.has_reports
            case Role.HR:
                return self.is_hr or self.is_superuser
            case Role.TEACHER:
                return self.is_teacher or self.is_hr or self.is_superuser
            case Role.PROVIDER:
                return False
            case Role.ADMIN:
                return self.is_superuser

    @cached_property
    def has_reports(self) -> bool:
        return self.reports.filter(is_active=True).exists()

    def editable_by(self, user: Actor) -> bool:
        # HR could otherwise take over an administrator's account by changing its address.
        return user.has_role(Role.ADMIN if self.is_superuser else Role.HR)

    @property
    def audit_subject(self) -> "Person":
        return self

    # What Django's admin asks of a user.

    @property
    def is_staff(self) -> bool:
        return self.has_role(Role.ADMIN)

    def has_perm(self, perm: str, obj: Any = None) -> bool:
        return self.is_staff

    def has_module_perms(self, app_label: str) -> bool:
        return self.is_staff
