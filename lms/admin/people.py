from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext as _

from core.access import actor
from core.admin import AuditedAdmin, ReadOnlyAdmin
from lms.actions.levels import confirm_levels
from lms.actions.people import see_off
from lms.forms.people import KeepsAccess
from lms.models import LevelRecord, Person, Progress


@admin.register(Person)
class PersonAdmin(AuditedAdmin):
    form = KeepsAccess
    # Named one by one, so that the password and the private style scores stay out.
    fields = ["name", "email", "ident", "department", "manager", "profile", "is_active"]
    fields += ["is_hr", "is_teacher", "is_superuser", "last_login"]
    readonly_fields = ["last_login"]
    list_display = ["name", "email", "department", "manager", "profile", "is_active"]
    list_filter = ["is_active", "is_hr", "is_teacher", "is_superuser", "department"]
    list_select_related = ["manager", "profile"]
    search_fields = ["name", "email", "ident"]
    autocomplete_fields = ["manager", "profile"]

    def get_queryset(self, request: HttpRequest) -> Any:
        return super().get_queryset(request).filter(provider=None)

    def get_form(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        form: Any = super().get_form(request, *args, **kwargs)
        form.by = actor(request)
        return form

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        # Deleting the row would leave the name behind. The person's page has Erase.
        return False

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        if not form.instance.is_active:
            see_off([form.instance.pk], by=actor(request))

    def lookup_allowed(self, lookup: str, value: str, request: Any = None) -> bool:
        # Django lets an address filter on any field, which would give the hidden ones away.
        return lookup.split("__")[0] in self.list_filter and super().lookup_allowed(lookup, value, request)


@admin.register(LevelRecord)
class LevelRecordAdmin(ReadOnlyAdmin):
    """A record is never changed: a correction is one more confirmation."""

    fields = ["person", "competence", "tag", "level", "expires", "evidence"]
    list_display = ["person", "competence", "tag", "level", "source", "date", "expires", "recorded_by"]
    list_filter = ["source", "date", "expires"]
    list_select_related = ["person", "competence__framework", "tag", "recorded_by"]
    search_fields = ["person__name", "competence__name", "competence__code", "tag__name"]
    autocomplete_fields = ["person", "competence", "tag"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return True

    def formfield_for_foreignkey(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name == "person":
            kwargs["queryset"] = Person.objects.employees().exclude(pk=actor(request).pk)
            kwargs["error_messages"] = {"invalid_choice": _("Nobody confirms their own level.")}
        return super().formfield_for_foreignkey(db_field, request, **kwargs)

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        levels = {obj.competence or obj.tag: obj.level}
        [stored] = confirm_levels(
            obj.person, levels, by=actor(request), evidence=obj.evidence, expires=obj.expires
        )
        obj.pk = stored.pk


@admin.register(Progress)
class ProgressAdmin(ReadOnlyAdmin):
    """Changed on the person's plan, which also records the evidence that follows from it."""

    list_display = ["person", "learning_object", "state", "date"]
    list_filter = ["state", "date"]
    list_select_related = ["person", "learning_object"]
    search_fields = ["person__name", "learning_object__title"]
