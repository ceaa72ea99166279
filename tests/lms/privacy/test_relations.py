"""These fail when a new model would block erasure, escape it, or take colleagues' records along."""

from django.apps import apps
from django.db import models

from core.registry import personal_data
from lms.models import Person
from lms.privacy.relations import cascades, chains, keys_to

# SET_NULL is for someone who acted on a row that is not about them: these, and names ending in "_by".
WHO_DID_IT = {"by", "actor", "owner", "manager", "sender"}
DELETED_BY_NAME = {"core.AuditEntry.subject"}
SHARED = {"classes.Class", "lms.Framework", "lms.Profile", "lms.LearningObject", "lms.Provider", "lms.Person"}


def test_nothing_blocks_erasure():
    going = {Person} | {chain[0].model for chain in chains()}
    keys = [key for model in going for key in keys_to(model)]
    assert len(keys) > 30
    assert [
        str(key) for key in keys if key.remote_field.on_delete not in (models.CASCADE, models.SET_NULL)
    ] == []


def test_a_row_that_stays_only_said_who_did_it():
    staying = [key for key in keys_to(Person) if not cascades(key)]
    escaping = {str(key) for key in staying if key.name not in WHO_DID_IT and not key.name.endswith("_by")}
    assert escaping == DELETED_BY_NAME


def test_erasure_takes_nothing_shared_along():
    assert not {chain[0].model._meta.label for chain in chains()} & SHARED
    assert [str(key) for key in keys_to(Person) if cascades(key) and key.name.endswith("_by")] == []


def test_no_person_is_held_by_a_bare_number_or_in_a_file():
    fields = [field for model in apps.get_models() for field in model._meta.concrete_fields]
    assert [
        str(f) for f in fields if f.name in ("person", "person_id", "user_id") and not f.is_relation
    ] == []
    opaque = {str(f) for f in fields if isinstance(f, models.BinaryField | models.FileField)}
    assert opaque == {"core.Upload.content", "recommender.Embedding.vector"}


def test_the_exceptions_name_real_fields():
    for label, rule in personal_data.items():
        names = {field.name for field in apps.get_model(label)._meta.concrete_fields}
        assert {*rule.without, *rule.not_through} <= names, label
