from allauth.account import admin as account_admin
from django.contrib import admin
from django.contrib.auth import admin as auth_admin

from lms.admin import assessments, catalogue, frameworks, people, profiles

__all__ = ["assessments", "catalogue", "frameworks", "people", "profiles"]

# Rights come from a person's roles, so groups would only mislead.
admin.site.unregister(auth_admin.Group)  # type: ignore[attr-defined]
# An address added there would sign a person in, unseen on their record and unaudited.
admin.site.unregister(account_admin.EmailAddress)
