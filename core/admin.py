from typing import Any

from django.contrib import admin
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.utils.text import smart_split, unescape_string_literal

from core import editing
from core.access import actor
from core.models import AuditEntry, Job
from core.pages import PAGE_SIZE
from core.paging import Paginator
from core.searching import search_related_first, searched_once


class ListAdmin(admin.ModelAdmin):
    list_per_page = PAGE_SIZE
    paginator = Paginator
    show_full_result_count = False

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet, search_term: str
    ) -> tuple[QuerySet, bool]:
        # As in Django's own search, quotes keep a phrase together.
        words = [
            unescape_string_literal(word) if word[0] in "\"'" and word[-1] == word[0] else word
            for word in smart_split(search_term)
        ]
        if not (words and self.search_fields):
            return queryset, False
        found = search_related_first(queryset, words, *self.search_fields)
        reads_every_row = any("__" not in field for field in self.search_fields)
        return searched_once(found, queryset) if reads_every_row else found, False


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
