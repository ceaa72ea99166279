from django.db import models
from django.utils.translation import gettext_lazy as _

from lms.models import Person


class Link(models.Model):
    """What the identity provider says of a person and expects to read back."""

    person = models.OneToOneField(Person, models.CASCADE, related_name="scim")
    user_name = models.CharField(_("user name"), max_length=254)
    key = models.CharField(max_length=600, unique=True)  # the user name in lower case
    external_id = models.CharField(_("external id"), max_length=255, blank=True, db_index=True)
    given_name = models.CharField(_("given name"), max_length=200, blank=True)
    family_name = models.CharField(_("family name"), max_length=200, blank=True)
    # SCIM must not show a deleted user, though the record stays.
    deleted = models.BooleanField(_("deleted there"), default=False)

    def __str__(self) -> str:
        return self.user_name
