from typing import Any

from django import forms
from django.contrib import admin
from django.utils.translation import gettext as _

from core.admin import AuditedAdmin
from lms.models import Approval, Competence, Framework, Mark, Requirement, Tag


@admin.register(Framework)
class FrameworkAdmin(AuditedAdmin):
    list_display = ["name", "slug"]
    search_fields = ["name", "slug"]

    def get_readonly_fields(self, request: Any, obj: Any = None) -> list[str]:
        # Files and commands name competences by it.
        return ["slug"] if obj else []


class CompetenceForm(forms.ModelForm):
    def clean_levels(self) -> Any:
        levels = self.cleaned_data["levels"]
        if self.instance.pk and isinstance(levels, list):
            for model in (Mark, Requirement, Approval):
                in_use = (
                    model.objects.filter(competence=self.instance).order_by().values_list("level", flat=True)
                )
                if dropped := [level for level in in_use.distinct() if level not in levels]:
                    raise forms.ValidationError(
                        _("Level %(level)s is used by a role or a learning object.") % {"level": dropped[0]}
                    )
        return levels


@admin.register(Competence)
class CompetenceAdmin(AuditedAdmin):
    form = CompetenceForm
    list_display = ["code", "name", "framework", "area", "levels", "retired"]
    list_filter = ["framework", "retired"]
    search_fields = ["name", "code"]
    autocomplete_fields = ["framework", "parent"]


@admin.register(Tag)
class TagAdmin(AuditedAdmin):
    search_fields = ["name"]
