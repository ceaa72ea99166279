"""Where the database points at a person.

A row about someone points at them with CASCADE: it is in their download, and goes when they are erased.
A row that only says who did something points with SET_NULL, and stays.
"""

from collections.abc import Iterator
from typing import Any

from django.db import models

from core.registry import PersonalData, personal_data
from lms.models import Person


def keys_to(model: type[models.Model]) -> list[Any]:
    """Every foreign key to the model, those without a reverse name too."""
    relations: Any = model._meta.get_fields(include_hidden=True)
    return [
        relation.field
        for relation in relations
        if relation.auto_created and (relation.one_to_many or relation.one_to_one) and not relation.concrete
    ]


def cascades(key: Any) -> bool:
    return key.remote_field.on_delete is models.CASCADE


def rule_for(model: type[models.Model]) -> PersonalData:
    return personal_data.get(model._meta.label, PersonalData())


def chains(model: type[models.Model] = Person, above: tuple[Any, ...] = ()) -> Iterator[tuple[Any, ...]]:
    """For each kind of row that goes with a person, the keys that lead from it to them."""
    for key in keys_to(model):
        if cascades(key) and key not in above:
            yield (key, *above)
            yield from chains(key.model, (key, *above))
