from django.contrib import admin

from core.admin import ReadOnlyAdmin
from lms.models import Assessment, Round


@admin.register(Round)
class RoundAdmin(ReadOnlyAdmin):
    """Opened and closed under Assessments, which also tells the people in it."""

    list_display = ["name", "department", "opened_on", "due", "closed_on"]
    search_fields = ["name", "department"]


@admin.register(Assessment)
class AssessmentAdmin(ReadOnlyAdmin):
    list_display = ["person", "round", "self_rated_on", "reviewed_on"]
    list_filter = ["round"]
    list_select_related = ["person", "round"]
    search_fields = ["person__name"]
