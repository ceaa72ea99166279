from typing import Any

from django.contrib import admin

from core.admin import AuditedAdmin, ReadOnlyAdmin
from lms.models import (
    Company,
    Course,
    ExchangeRate,
    ImportPreset,
    LearningObject,
    Mark,
    Provider,
    Submission,
    TagMark,
)


@admin.register(Company)
class CompanyAdmin(AuditedAdmin):
    list_display = ["__str__", "name", "currency", "hours_per_week", "auto_confirm_up_to"]

    def has_add_permission(self, request: Any) -> bool:
        return False

    def has_delete_permission(self, request: Any, obj: Any = None) -> bool:
        return False


@admin.register(ExchangeRate)
class ExchangeRateAdmin(AuditedAdmin):
    list_display = ["currency", "rate", "into"]
    list_filter = ["into"]
    search_fields = ["currency"]


@admin.register(Submission)
class SubmissionAdmin(ReadOnlyAdmin):
    """Decided on the review page, which shows what differs."""

    list_display = ["title", "ident", "provider", "submitted_at", "rejection"]
    list_filter = ["provider"]
    search_fields = ["title", "ident"]


@admin.register(Provider)
class ProviderAdmin(AuditedAdmin):
    list_display = ["name", "url_pattern", "subscribed", "trusted", "retired"]
    list_filter = ["subscribed", "retired"]
    search_fields = ["name"]


class PartInline(admin.TabularInline):
    """Reorders parts. An object joins a course on its own page, or in HR's course editor."""

    model = LearningObject
    fields = ["position", "title", "minutes"]
    readonly_fields = ["title", "minutes"]
    ordering = ["position"]
    show_change_link = True
    can_delete = False
    max_num = 0


@admin.register(Course)
class CourseAdmin(AuditedAdmin):
    list_display = ["title", "provider"]
    list_select_related = ["provider"]
    search_fields = ["title", "provider__name"]
    autocomplete_fields = ["provider"]
    inlines = [PartInline]


class MarkInline(admin.TabularInline):
    model = Mark
    autocomplete_fields = ["competence"]
    extra = 1


class TagMarkInline(admin.TabularInline):
    model = TagMark
    autocomplete_fields = ["tag"]
    extra = 1


@admin.register(LearningObject)
class LearningObjectAdmin(AuditedAdmin):
    list_display = ["title", "ident", "provider", "kind", "minutes", "price", "retired"]
    list_filter = ["retired", "kind", ("minutes", admin.EmptyFieldListFilter), "provider"]
    list_select_related = ["provider"]
    search_fields = ["title", "ident"]
    autocomplete_fields = ["provider", "course"]
    inlines = [MarkInline, TagMarkInline]


@admin.register(Mark)
class MarkAdmin(AuditedAdmin):
    list_display = ["learning_object", "competence", "level", "proposed"]
    list_filter = ["proposed", "competence__framework"]
    list_select_related = ["learning_object", "competence__framework"]
    search_fields = ["learning_object__title", "competence__name", "competence__code"]
    autocomplete_fields = ["learning_object", "competence"]


@admin.register(TagMark)
class TagMarkAdmin(AuditedAdmin):
    list_display = ["learning_object", "tag", "taught", "proposed"]
    list_filter = ["taught", "proposed"]
    list_select_related = ["learning_object", "tag"]
    search_fields = ["learning_object__title", "tag__name"]
    autocomplete_fields = ["learning_object", "tag"]


@admin.register(ImportPreset)
class ImportPresetAdmin(ReadOnlyAdmin):
    list_display = ["layout", "options"]
    search_fields = ["layout"]
