import django_filters
import django_tables2 as tables
from django.contrib import messages
from django.db.models import Count, OuterRef, QuerySet, Subquery, Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from core import wording
from core.access import Role, actor, allow
from core.columns import NUMBER, WIDE
from core.pages import form_page, list_page, posted
from core.searching import StrictFilterSet
from core.widgets import Picker
from lms.actions.courses import dissolve_course, set_course_retired
from lms.forms.catalogue import CourseForm
from lms.models import Course, LearningObject, Provider
from lms.views.common import report_retired, visible, wants_retired


class CourseFilters(StrictFilterSet):
    search_fields = ("title",)

    provider = django_filters.ModelChoiceFilter(
        label=_("Provider"), queryset=Provider.objects.all(), widget=Picker("lookup_providers")
    )


class CourseTable(tables.Table):
    title = tables.Column(_("Course"), linkify=True)
    provider = tables.Column(_("Provider"), attrs=WIDE)
    size = tables.Column(_("Active parts"), attrs=NUMBER, default="0")
    minutes = tables.Column(_("Duration"), attrs=NUMBER)

    def render_minutes(self, value: int) -> str:
        return wording.duration(value)


@allow(Role.EMPLOYEE)
def course_list(request: HttpRequest) -> HttpResponse:
    parts = LearningObject.objects.filter(course=OuterRef("pk"), retired=False).order_by().values("course")
    courses: QuerySet = Course.objects.visible_to(actor(request)).prefetch_related("provider")
    courses = courses.annotate(
        size=Subquery(parts.annotate(n=Count("pk")).values("n")),
        minutes=Subquery(parts.annotate(n=Sum("minutes")).values("n")),
    )
    return list_page(request, "lms/courses.html", CourseTable, CourseFilters(request.GET, courses))


@allow(Role.EMPLOYEE)
def course_detail(request: HttpRequest, pk: int) -> HttpResponse:
    course = visible(request, Course, pk)
    parts = course.parts.order_by("position", "pk")
    context = {"course": course, "parts": parts, "retired": parts and all(part.retired for part in parts)}
    return render(request, "lms/course.html", context)


@allow(Role.HR)
def course_edit(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    course = None if pk is None else visible(request, Course, pk)
    return form_page(
        request,
        CourseForm(posted(request), instance=course, by=actor(request)),
        title=gettext("Edit %(name)s") % {"name": course} if course else gettext("Add a course"),
        back=course.get_absolute_url() if course else reverse("courses"),
        template="lms/course_form.html",
    )


@allow(Role.HR)
@require_POST
def course_retire(request: HttpRequest, pk: int) -> HttpResponse:
    course = visible(request, Course, pk)
    set_course_retired(course, wants_retired(request), by=actor(request))
    report_retired(request, course)
    return redirect(course)


@allow(Role.HR)
@require_POST
def course_dissolve(request: HttpRequest, pk: int) -> HttpResponse:
    course = visible(request, Course, pk)
    dissolve_course(course, by=actor(request))
    messages.success(request, gettext("The parts of %(name)s now stand on their own.") % {"name": course})
    return redirect("courses")
