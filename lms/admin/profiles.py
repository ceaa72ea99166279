from typing import Any

from django.contrib import admin
from django.db.models import QuerySet

from core.admin import AuditedAdmin
from lms.models import Approval, Ban, Profile, ProfileTag, Requirement, StackTag


def with_names(requirements: QuerySet) -> QuerySet:
    return requirements.select_related("profile", "competence__framework").prefetch_related("stack")


class RequirementInline(admin.TabularInline):
    model = Requirement
    autocomplete_fields = ["competence"]
    show_change_link = True
    extra = 1

    def get_queryset(self, request: Any) -> QuerySet:
        return with_names(super().get_queryset(request))


class ProfileTagInline(admin.TabularInline):
    model = ProfileTag
    autocomplete_fields = ["tag"]
    extra = 1


class StackTagInline(admin.TabularInline):
    model = StackTag
    autocomplete_fields = ["tag"]
    extra = 1


@admin.register(Profile)
class ProfileAdmin(AuditedAdmin):
    list_display = ["name", "threshold", "shipped", "retired"]
    list_filter = ["shipped", "retired"]
    search_fields = ["name"]
    inlines = [RequirementInline, ProfileTagInline]


@admin.register(Requirement)
class RequirementAdmin(AuditedAdmin):
    list_display = ["profile", "rank", "competence", "level", "mandatory"]
    list_filter = ["mandatory"]
    ordering = ["profile", "rank"]
    search_fields = ["profile__name", "competence__name", "competence__code"]
    autocomplete_fields = ["profile", "competence"]
    inlines = [StackTagInline]

    def get_queryset(self, request: Any) -> QuerySet:
        return with_names(super().get_queryset(request))


@admin.register(Ban)
class BanAdmin(AuditedAdmin):
    list_display = ["learning_object", "profile"]
    list_select_related = ["learning_object", "profile"]
    search_fields = ["learning_object__title", "profile__name"]
    autocomplete_fields = ["learning_object", "profile"]


@admin.register(Approval)
class ApprovalAdmin(AuditedAdmin):
    list_display = ["learning_object", "profile", "competence", "level", "tag"]
    list_select_related = ["learning_object", "profile", "competence__framework", "tag"]
    search_fields = ["learning_object__title", "profile__name"]
    autocomplete_fields = ["learning_object", "profile", "competence", "tag"]
