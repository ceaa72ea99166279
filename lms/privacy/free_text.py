"""Taking a person's names and addresses out of every text in the database."""

import json
from collections.abc import Collection
from typing import Any

from django.apps import apps
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import IntegrityError, models, transaction

from lms.models import Person
from lms.privacy.mentions import Mentions, words_of

NOT_TEXT_APPS = ("auth", "contenttypes", "sessions")
# Written by the program, which must be able to read them again whatever someone is called.
CODES = ("verb", "handler", "target_type", "purpose", "password", "fingerprint", "signature", "digest")
WHO_THEY_ARE = ("name", "email", "ident")


def redact_everywhere(names: Collection[str], addresses: Collection[str]) -> int:
    """Call it once the person's own rows are gone. Returns how many rows were changed."""
    colleagues = list(Person.objects.values_list("pk", "name", "email"))
    others = [text for _pk, *texts in colleagues for text in texts if text]
    any_name = Mentions(names, addresses, others)
    # Erasing someone called just "Ruby" must not spoil the catalogue.
    full_name = Mentions([name for name in names if len(words_of(name)) > 1], addresses, others)
    address_only = Mentions([], addresses, others)
    namesakes = {pk for pk, name, _email in colleagues if any_name.is_exactly(name)}
    changed = 0
    for model in apps.get_models():
        fields = _text_fields(model)
        if not fields:
            continue
        people = [field.attname for field in model._meta.concrete_fields if field.related_model is Person]
        mentions = any_name if people and model is not Person else full_name
        rows = model._default_manager.order_by()
        if model is LogEntry:
            # What is left of these has colleagues' own names, and the names of fields.
            rows = rows.exclude(content_type=ContentType.objects.get_for_model(Person))
        suspects = [
            row
            for row in rows.values("pk", *people, *(field.name for field in fields)).iterator()
            if mentions.may_be_in(" ".join(_as_text(row[field.name]) for field in fields))
        ]
        for row in suspects:
            # In the records of a colleague with the same name, the name means that colleague.
            of_namesake = any(row[key] in namesakes for key in people)
            changed += _redact_row(model, row, fields, address_only if of_namesake else mentions)
    return changed


def _text_fields(model: type[models.Model]) -> list[Any]:
    if model._meta.app_label in NOT_TEXT_APPS or not model._meta.managed or model._meta.proxy:
        return []
    return [
        field
        for field in model._meta.concrete_fields
        if isinstance(field, models.CharField | models.TextField | models.JSONField)
        and not (field.primary_key or field.choices or field.name in CODES)
        and not (model is Person and field.name in WHO_THEY_ARE)
    ]


def _as_text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _redact_row(
    model: type[models.Model], row: dict[str, Any], fields: list[Any], mentions: Mentions
) -> bool:
    new = {field: text for field in fields if (text := mentions.redact(row[field.name])) != row[field.name]}
    if not new:
        return False
    stored = model._default_manager.filter(pk=row["pk"])
    try:
        with transaction.atomic():
            stored.update(**{field.name: _fitted(field, text) for field, text in new.items()})
    except IntegrityError:
        # Two names that must differ have become the same.
        stored.update(**{field.name: _fitted(field, text, f"-{row['pk']}") for field, text in new.items()})
    return True


def _fitted(field: Any, value: Any, ending: str = "") -> Any:
    if not isinstance(field, models.CharField):
        return value
    if isinstance(field, models.SlugField):
        value = value.replace("[", "").replace("]", "")
    return value[: field.max_length - len(ending) if field.max_length else None] + ending
