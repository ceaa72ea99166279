"""Classes are changed on their own pages, which guard the seats. Ratings and trust are not listed at all."""

from django.contrib import admin

from classes.models import Class
from core.admin import ReadOnlyAdmin


@admin.register(Class)
class ClassAdmin(ReadOnlyAdmin):
    list_display = ["title", "manager", "starts", "ends", "seats", "cancelled"]
    list_select_related = ["manager"]
    search_fields = ["title"]
