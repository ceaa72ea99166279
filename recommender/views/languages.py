from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language_info
from django.utils.translation import gettext as _

from core.access import Role, allow
from core.pages import posted
from lms.access import me
from lms.actions.preferences import set_unread_languages
from lms.models import LearningObject, Person


def language_name(code: str) -> str:
    try:
        return _("Chinese") if code == "zh" else str(get_language_info(code)["name_translated"])
    except KeyError:
        return code


class LanguagesForm(forms.Form):
    def __init__(self, data: Any, person: Person) -> None:
        super().__init__(data)
        offered = LearningObject.objects.visible_to(person).filter(retired=False).exclude(language="")
        self.codes = {
            *offered.order_by().values_list("language", flat=True).distinct(),
            *person.unread_languages,
        }
        self.fields["unread"] = forms.MultipleChoiceField(
            label=_("Leave out learning in"),
            choices=[(code, language_name(code)) for code in sorted(self.codes, key=language_name)],
            initial=person.unread_languages,
            required=False,
            widget=forms.CheckboxSelectMultiple,
        )


@allow(Role.EMPLOYEE)
def my_languages(request: HttpRequest) -> HttpResponse:
    person = me(request)
    form = LanguagesForm(posted(request), person)
    if form.is_valid():
        set_unread_languages(person, form.cleaned_data["unread"], by=person)
        messages.success(request, _("Your languages are saved."))
        return redirect("my_plan")
    return render(request, "recommender/languages.html", {"form": form})
