"""Classes are changed on their own pages, which guard the seats. Ratings and trust are not listed at all."""

from django.contrib import admin
from django.db.models import OuterRef, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from classes.models import Attendance, Class, HelpRequest, Membership, Offer, RequiredSkill, Session
from core.admin import ReadOnlyAdmin
from core.counting import count_of


class SessionInline(admin.TabularInline):
    model = Session


class SkillInline(admin.TabularInline):
    model = RequiredSkill


@admin.register(Class)
class ClassAdmin(ReadOnlyAdmin):
    list_display = ["title", "topic", "manager", "starts", "seats", "members", "editor"]
    list_filter = ["cancelled"]
    search_fields = ["title", "manager__name"]
    date_hierarchy = "starts"
    ordering = ["-starts"]
    inlines = [SessionInline, SkillInline]

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        return Class.objects.with_topics().with_seats_taken()

    @admin.display(description=_("members"), ordering="taken")
    def members(self, klass: Class) -> str:
        url = reverse(
            "admin:classes_membership_changelist",
            query={"klass__id__exact": klass.pk, "state__exact": Membership.State.MEMBER.value},
        )
        return format_html('<a href="{}">{}</a>', url, vars(klass)["taken"])

    @admin.display(description=_("change"))
    def editor(self, klass: Class) -> str:
        return format_html('<a href="{}">{}</a>', reverse("edit_class", args=[klass.pk]), gettext("Edit"))


@admin.register(Membership)
class MembershipAdmin(ReadOnlyAdmin):
    list_display = ["person", "in_class", "state", "since", "completed_on"]
    list_filter = ["state"]
    list_select_related = ["person", "klass"]
    search_fields = ["person__name", "klass__title"]

    @admin.display(description=_("class"), ordering="klass__title")
    def in_class(self, membership: Membership) -> Class:
        return membership.klass


@admin.register(Attendance)
class AttendanceAdmin(ReadOnlyAdmin):
    list_display = ["person", "in_class", "session"]
    list_select_related = ["person", "session__klass"]
    search_fields = ["person__name", "session__klass__title"]

    @admin.display(description=_("class"), ordering="session__klass__title")
    def in_class(self, attendance: Attendance) -> Class:
        return attendance.session.klass


@admin.register(HelpRequest)
class HelpRequestAdmin(ReadOnlyAdmin):
    list_display = ["at", "asker", "in_class", "text", "offer_count", "done"]
    list_filter = ["done"]
    list_select_related = ["asker", "klass"]
    search_fields = ["text", "asker__name", "klass__title"]

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        # A join would count the offers of every request, and not only of those on the page.
        return HelpRequest.objects.annotate(
            offer_count=count_of(Offer.objects.filter(request=OuterRef("pk")))
        )

    @admin.display(description=_("class"), ordering="klass__title")
    def in_class(self, question: HelpRequest) -> Class | None:
        return question.klass

    @admin.display(description=_("offers"), ordering="offer_count")
    def offer_count(self, question: HelpRequest) -> int:
        return vars(question)["offer_count"]
