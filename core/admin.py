from typing import Any

from django.contrib import admin
from django.db.models import Model, QuerySet
from django.http import HttpRequest

from core import editing
from core.access import actor
from core.models import AuditEntry, Job
from core.pages import PAGE_SIZE, searched_once


class ListAdmin(admin.ModelAdmin):
    list_per_page = PAGE_SIZE
    show_full_result_count = False

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet, search_term: str
    ) -> tuple[QuerySet, bool]:
        found, repeats = super().get_search_results(request, queryset, search_term)
        return searched_once(found, queryset) if search_term else found, repeats


class AuditedAdmin(ListAdmin):
    """Saves and deletes through the same actions as the pages."""

    def save_model(self, request: HttpRequest, obj: Model, form: Any, change: bool) -> None:
        """Left to `save_related`, so that the record and its inlines make one audit entry."""

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        with editing.changing(form.instance, actor(request)):
            form.instance.save()
            super().save_related(request, form, formsets, change)

    def delete_model(self, request: HttpRequest, obj: Model) -> None:
        editing.delete(obj, actor(request))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet) -> None:
        for record in queryset:
            self.delete_model(request, record)


class ReadOnlyAdmin(ListAdmin):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False


@admin.register(AuditEntry)
class AuditEntryAdmin(ReadOnlyAdmin):
    list_display = ["at", "actor", "verb", "label", "subject"]
    list_filter = ["target_type"]
    list_select_related = ["actor", "subject"]
    search_fields = ["label", "verb"]


@admin.register(Job)
class JobAdmin(ReadOnlyAdmin):
    list_display = ["title", "state", "percent", "owner", "created_at", "finished_at"]
    list_filter = ["state"]
    list_select_related = ["owner"]
    search_fields = ["title"]
