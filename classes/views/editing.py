from contextlib import nullcontext

from django.contrib import messages
from django.db.models.functions import Length
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from classes.actions.classes import keeping_members
from classes.forms import ClassForm, SessionFormSet, SkillFormSet
from classes.models import Class
from classes.views.common import managed_class
from core.access import Role, allow
from core.editing import save_form
from core.errors import NotAllowed, Refused
from core.pages import posted
from core.widgets import matches, option
from lms.access import me
from lms.forms.fields import rung_option
from lms.models import Competence, Course, Tag


@allow(Role.TEACHER)
def edit(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    klass = Class() if pk is None else managed_class(request, pk)
    title = _("Edit %(name)s") % {"name": klass} if pk else _("Add a class")
    initial = {"subject": request.GET.get("topic", "")}
    form = ClassForm(posted(request), instance=klass, initial=initial, by=me(request))
    sessions = SessionFormSet(posted(request), instance=klass)
    skills = SkillFormSet(posted(request), instance=klass)
    # A list, so that every part is validated and shows its errors.
    if form.is_bound and all([form.is_valid(), sessions.is_valid(), skills.is_valid()]):
        try:
            with keeping_members(klass, me(request)) if pk else nullcontext():
                save_form(form, me(request), sessions, skills)
        except NotAllowed:
            raise
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, _("Saved %(name)s.") % {"name": klass})
            return redirect(klass)
    back = reverse("class", args=[pk]) if pk else reverse("classes")
    context = {"form": form, "sessions": sessions, "skills": skills, "title": title, "back": back}
    return render(request, "classes/form.html", context)


@allow(Role.TEACHER)
def lookup_topics(request: HttpRequest, courses: bool) -> JsonResponse:
    # Plans count only competences without children, so a class on any other would serve no plan.
    competences = Competence.objects.filter(retired=False, children=None)
    tags = matches(request, Tag.objects.order_by(Length("key"), "key"), "name", "key")
    options = [option(tag, value=f"tag:{tag.pk}", note=_("Tag")) for tag in tags[:10]]
    for competence in matches(request, competences, "name", "code", "parent__name", "framework__name"):
        rungs = (rung_option(competence, level) for level in competence.levels)
        options += [{"value": f"rung:{value}", "text": text} for value, text in rungs]
    if courses:
        found = matches(request, Course.objects.all(), "title")
        options += [option(course, value=f"course:{course.pk}", note=_("Course")) for course in found]
    return JsonResponse({"options": options})
