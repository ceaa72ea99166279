"""Creating and changing a class."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from classes.actions import telling
from classes.actions.seats import fill_seats, lock
from classes.grades import eligible
from classes.models import Class, RequiredSkill, Session
from core import editing
from core.access import Actor
from core.errors import Refused


@transaction.atomic
def create_class(
    *, by: Actor, skills: Sequence[RequiredSkill] = (), sessions: Sequence[Session] = (), **values: Any
) -> Class:
    """`skills` and `sessions` are unsaved rows. Raises ValidationError for values that a model refuses."""
    klass = Class(**values)
    with editing.changing(klass, by):
        klass.full_clean()
        klass.save()
        _save_parts(klass, [*skills, *sessions])
    return klass


def change_class(
    klass: Class,
    *,
    by: Actor,
    skills: Sequence[RequiredSkill] | None = None,
    sessions: Sequence[Session] | None = None,
    **values: Any,
) -> Class:
    """`skills` and `sessions` replace those stored. A session that is stored already keeps its attendance."""
    for name, value in values.items():
        setattr(klass, name, value)
    with keeping_members(klass, by), editing.changing(klass, by):
        klass.full_clean()
        klass.save(update_fields=list(values))
        if skills is not None:
            klass.skills.all().delete()
        if sessions is not None:
            klass.sessions.exclude(pk__in=[session.pk for session in sessions if session.pk]).delete()
        _save_parts(klass, [*(skills or ()), *(sessions or ())])
    return klass


def _save_parts(klass: Class, parts: list[RequiredSkill | Session]) -> None:
    for part in parts:
        part.klass = klass
        part.full_clean()
        part.save()


@contextmanager
def keeping_members(klass: Class, by: Actor) -> Iterator[None]:
    """Run a block that edits the class. An edit that would cost a member their seat is undone."""
    with transaction.atomic():
        before = lock(Class.objects.get(pk=klass.pk))
        members = list(before.memberships.members().values_list("person", flat=True))
        able = eligible(members, before)
        yield
        after = Class.objects.get(pk=klass.pk)
        if after.seats < len(members):
            raise Refused(
                _("The seats cannot be fewer than the members (%(count)s).") % {"count": len(members)}
            )
        if able - eligible(members, after):
            raise Refused(_("Some members would fall below the minimum grade. Lower it, or require less."))
        if after.manager_id in members:
            raise Refused(_("Whoever runs a class cannot take a seat in it."))
        same_topic = Class.objects.on_topic_of(before).filter(pk=after.pk).exists()
        if not same_topic and after.memberships.live().exists():
            raise Refused(_("People have signed up for this topic. For another, create a new class."))
        if after.cancelled != before.cancelled:
            telling.of_cancelling(after, by)
        fill_seats(after)
