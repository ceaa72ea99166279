"""Changing what rankings depend on.

A learner's preferences are private, so they alone are not audited: administrators read the log.
"""

from collections.abc import Mapping

from django.db import transaction
from django.utils.translation import gettext as _

from core import audit, editing
from core.access import Actor, Role, ensure, require
from core.errors import Refused
from lms.models import STYLES, LearningObject, Person, Progress
from recommender.models.preferences import CriterionWeights, Rating, Tutorship
from recommender.ranking.taste import CRITERIA

STARS = range(1, 6)


def set_style_scores(person: Person, scores: Mapping[str, float | None], *, by: Actor) -> None:
    """Styles that are not named lose their score."""
    ensure(by.pk == person.pk)
    _set_styles(person, scores)


def set_own_weights(person: Person, weights: Mapping[str, int] | None, *, by: Actor) -> None:
    """With None, the company's weights apply again."""
    ensure(by.pk == person.pk)
    if weights is None:
        CriterionWeights.objects.filter(person=person).delete()
        return
    values = {name: weights[name] for name in CRITERIA}
    CriterionWeights(person=person, **values).full_clean(exclude=["person"])
    CriterionWeights.objects.update_or_create(person=person, defaults=values)


@transaction.atomic
def set_company_weights(weights: Mapping[str, int], *, by: Actor) -> None:
    stored = CriterionWeights.objects.filter(person=None).first() or CriterionWeights()
    editing.update(stored, by, **{name: weights[name] for name in CRITERIA})


def set_tutor(person: Person, tutor: Person | None, *, by: Actor) -> None:
    ensure(by.pk == person.pk)
    if tutor is None:
        Tutorship.objects.filter(person=person).delete()
    elif tutor == person:
        raise Refused(_("That is your own address. Give a colleague's."))
    else:
        Tutorship.objects.update_or_create(person=person, defaults={"tutor": tutor})


@transaction.atomic
def clear_preferences(person: Person, *, by: Actor) -> None:
    set_style_scores(person, {}, by=by)
    set_own_weights(person, None, by=by)
    set_tutor(person, None, by=by)


@transaction.atomic
def describe_suitability(described: LearningObject, values: Mapping[str, float | None], *, by: Actor) -> None:
    require(by, Role.TEACHER)
    before = {style: getattr(described, style) for style in STYLES}
    changes = {style: [old, values.get(style)] for style, old in before.items() if old != values.get(style)}
    if changes:
        _set_styles(described, values)
        audit.record(by, "changed", described, fields=changes)


@transaction.atomic
def rate(person: Person, rated: LearningObject, stars: int, *, by: Actor) -> None:
    ensure(by.pk == person.pk)
    if stars not in STARS:
        raise Refused(_("A rating is a whole number from 1 to 5."))
    completions = Progress.objects.select_for_update().filter(state=Progress.State.COMPLETED)
    completion = completions.filter(person=person, learning_object=rated).first()
    if completion is None:
        raise Refused(_("You can rate “%(title)s” once you have completed it.") % {"title": rated})
    Rating.objects.update_or_create(progress=completion, defaults={"stars": stars})
    # Without the stars: others see only averages.
    audit.record(by, "rated", rated, subject=person)


def _set_styles(record: Person | LearningObject, values: Mapping[str, float | None]) -> None:
    for style in STYLES:
        setattr(record, style, values.get(style))
    record.clean_fields(exclude=[field.name for field in record._meta.fields if field.name not in STYLES])
    record.save(update_fields=STYLES)
