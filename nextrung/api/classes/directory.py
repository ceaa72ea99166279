from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import OuterRef, QuerySet, Subquery
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from classes.actions.classes import change_class, create_class
from classes.actions.seats import lock
from classes.forms import MAX_SESSIONS, MAX_SKILLS, check_distinct, check_within, check_year
from classes.models import Class, Membership, RequiredSkill, Session
from classes.views.directory import ClassFilters
from core.access import Role, ensure
from lms.models import Competence, Course, Person, Tag
from nextrung.api.frame.fields import Visible
from nextrung.api.frame.shapes import MentionSerializer, Strict, optional
from nextrung.api.records.base import Readable

OWN_FIELDS = (
    *("title", "description", "competence", "level", "tag", "course", "manager"),
    *("starts", "ends", "seats", "minimum_grade", "fit", "cancelled"),
)


class RequiredSkillSerializer(Strict, serializers.ModelSerializer):
    """A competence at a level, or a tag, that the class builds on."""

    competence = optional(Visible, queryset=Competence.objects.all())
    tag = optional(Visible, queryset=Tag.objects.all())

    class Meta:
        model = RequiredSkill
        fields = ["competence", "level", "tag", "weight"]


class ClassSessionSerializer(Strict, serializers.ModelSerializer):
    id = serializers.IntegerField(required=False, help_text="Send it back to keep a session's attendance.")
    starts_at = serializers.DateTimeField(validators=[check_year])

    class Meta:
        model = Session
        fields = ["id", "starts_at", "minutes", "place"]


class ClassSummarySerializer(serializers.ModelSerializer):
    topic = serializers.CharField(help_text="In words.")
    manager = MentionSerializer(allow_null=True)
    taken = serializers.IntegerField(help_text="Seats.")
    own_state = serializers.ChoiceField(Membership.State.choices, allow_null=True, help_text="The caller's.")

    class Meta:
        model = Class
        fields = ["id", *OWN_FIELDS, "topic", "taken", "own_state"]


class ClassSerializer(ClassSummarySerializer):
    skills = RequiredSkillSerializer(many=True)
    sessions = ClassSessionSerializer(many=True)
    members = serializers.SerializerMethodField()

    class Meta(ClassSummarySerializer.Meta):
        fields = [*ClassSummarySerializer.Meta.fields, "skills", "sessions", "members"]

    @extend_schema_field(MentionSerializer(many=True))
    def get_members(self, klass: Class) -> Any:
        seated = Person.objects.filter(pk__in=klass.memberships.members().values("person"))
        return MentionSerializer(seated, many=True).data


class ClassEditSerializer(Strict, serializers.ModelSerializer):
    """The topic is a competence with a level, a tag or a course. `minimum_grade` runs from 0 to 1."""

    competence = optional(Visible, queryset=Competence.objects.all())
    tag = optional(Visible, queryset=Tag.objects.all())
    course = optional(Visible, queryset=Course.objects.all())
    manager = serializers.PrimaryKeyRelatedField(
        queryset=Person.objects.active(),
        pk_field=serializers.IntegerField(),
        required=False,
        help_text="By default the caller. Only HR can name someone else.",
    )
    starts = serializers.DateField(validators=[check_year])
    ends = serializers.DateField(validators=[check_year])
    skills = serializers.ListField(child=RequiredSkillSerializer(), max_length=MAX_SKILLS, required=False)
    sessions = serializers.ListField(child=ClassSessionSerializer(), max_length=MAX_SESSIONS, required=False)

    class Meta:
        model = Class
        fields = [*OWN_FIELDS, "skills", "sessions"]


class Classes(Readable):
    """Classes, the earliest first. Without `show`, the list has those that run or are still to come."""

    roles = (Role.EMPLOYEE,)
    write_roles = (Role.TEACHER,)
    filterset_class = ClassFilters
    versioned = True
    ordering_fields = ["id", "starts", "title"]

    def get_queryset(self) -> QuerySet[Class]:
        own = Membership.objects.filter(klass=OuterRef("pk"), person=self.by.pk).values("state")
        classes = Class.objects.visible_to(self.by).with_topics().with_seats_taken()
        return classes.annotate(own_state=Subquery(own)).order_by("starts", "pk")

    def get_serializer_class(self) -> Any:
        return ClassSummarySerializer if self.action == "list" else ClassSerializer

    @extend_schema(request=ClassEditSerializer, responses={201: ClassSerializer})
    @transaction.atomic
    def create(self, request: Request) -> Response:
        """Add a class."""
        given: dict[str, Any] = {"manager": self.by} | self._given({})
        return self._current(self._checked(create_class(by=self.by, **given), given), 201)

    @extend_schema(request=ClassEditSerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        """Change or cancel a class. Lists are replaced whole. Refused if a member would lose their seat."""
        klass = self.get_object()
        ensure(klass.editable_by(self.by))
        with transaction.atomic():
            # The whole topic first, in the order in which seats are locked.
            klass = lock(klass)
            self.check_version(klass)
            given = self._given(klass.sessions.in_bulk(), partial=True)
            self._checked(change_class(klass, by=self.by, **given), given)
        return self._current(klass)

    def _given(self, stored: dict[int, Session], **options: Any) -> dict[str, Any]:
        given = self.valid(ClassEditSerializer, **options)
        if "skills" in given:
            given["skills"] = [RequiredSkill(**values) for values in given["skills"]]
            check_distinct(given["skills"])
        if "sessions" in given:
            given["sessions"] = [_session(values, stored) for values in given["sessions"]]
        return given

    def _checked(self, klass: Class, given: dict[str, Any]) -> Class:
        if given.keys() & {"starts", "ends", "sessions"}:
            for session in klass.sessions.all():
                try:
                    check_within(session, klass)
                except ValidationError as error:
                    raise ValidationError({"sessions": f"{session}: {error.message}"}) from None
        return klass

    def _current(self, klass: Class, status: int = 200) -> Response:
        return self.one(self.get_queryset().get(pk=klass.pk), status)


def _session(values: dict[str, Any], stored: dict[int, Session]) -> Session:
    session = stored.pop(values.pop("id"), None) if "id" in values else Session()
    if session is None:
        raise ValidationError({"sessions": _("An id is given twice, or is not of a session of this class.")})
    for name, value in values.items():
        setattr(session, name, value)
    return session
