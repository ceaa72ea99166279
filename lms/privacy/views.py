import json

from django import forms
from django.core.serializers.json import DjangoJSONEncoder
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import gettext, gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from core.access import Role, actor, allow
from core.downloads import attachment
from core.pages import posted
from lms.access import me
from lms.models import Person
from lms.privacy.download import everything_about
from lms.privacy.erasure import check_erasable, start_erasure
from lms.privacy.mentions import folded


class EraseForm(forms.Form):
    name = forms.CharField(
        label=gettext_lazy("Type their name to confirm"), widget=forms.TextInput({"autocomplete": "off"})
    )


@allow(*Role)
def my_data(request: HttpRequest) -> HttpResponse:
    return render(request, "lms/privacy/my_data.html")


@allow(*Role)
@require_POST
@never_cache
def download(request: HttpRequest, pk: int) -> HttpResponse:
    data = everything_about(get_object_or_404(Person, pk=pk), by=actor(request))
    content = json.dumps(data, cls=DjangoJSONEncoder, indent=2, ensure_ascii=False)
    # Without their name: the file may be passed around.
    return attachment(content, f"nextrung-person-{pk}-{timezone.localdate()}.json")


@allow(Role.HR)
def person_privacy(request: HttpRequest, pk: int) -> HttpResponse:
    person, by = get_object_or_404(Person, pk=pk), actor(request)
    may_erase = person.editable_by(by) and person.pk != by.pk
    form = EraseForm(posted(request))
    if form.is_valid():
        check_erasable(person, by=by)
        if folded(form.cleaned_data["name"]).split() == folded(person.name).split():
            return redirect(start_erasure(person, by=by))
        form.add_error("name", gettext("That is not their name, so nothing was erased."))
    return render(
        request, "lms/privacy/person.html", {"person": person, "form": form, "may_erase": may_erase}
    )


@allow(Role.HR)
def person_erased(request: HttpRequest) -> HttpResponse:
    return render(request, "lms/privacy/erased.html")


def person_panel(request: HttpRequest, person: Person) -> str:
    if not me(request).has_role(Role.HR):
        return ""
    return render_to_string("lms/privacy/panel.html", {"person": person})
