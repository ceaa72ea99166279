from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _


class SignOnLink(models.Model):
    """The account at the OpenID provider that first signed in with a person's address.

    It never lets anyone in: it only keeps out a second account that shows the same address.
    """

    person = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    issuer = models.TextField(_("provider"))
    subject = models.TextField(_("id at the provider"))
    email = models.EmailField(_("email address"))

    def __str__(self) -> str:
        return self.email


class Attempt(models.Model):
    """One try that counts against a limit. The key is a keyed hash, and names nobody."""

    digest = models.CharField(max_length=64, db_index=True)
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.digest
