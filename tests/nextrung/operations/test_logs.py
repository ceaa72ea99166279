import io
import json
import logging

import pytest
from django.db import IntegrityError, transaction
from django.urls import reverse

from lms.models import Person
from nextrung.logs import JsonFormatter

logger = logging.getLogger("nextrung.tests")
NAME = "Quillfeather"


@pytest.fixture
def logged(caplog):
    caplog.set_level(logging.INFO, "nextrung")
    handler = logging.StreamHandler(stream := io.StringIO())
    handler.setFormatter(JsonFormatter())

    def lines():
        assert NAME.lower() not in stream.getvalue().lower()
        return [json.loads(line) for line in stream.getvalue().splitlines()]

    logging.root.addHandler(handler)
    yield lines
    logging.root.removeHandler(handler)


def test_a_message_keeps_its_words_and_numbers_and_no_other_value(logged):
    logger.warning("Person %s, %r, failed: %s", 7, NAME, OSError(NAME))
    logger.warning("Task %(name)s took %(seconds).1f s", {"name": NAME, "seconds": 1.5})
    logger.warning(f"Put together with {NAME}")
    logger.warning(ValueError(NAME))
    assert [line["message"] for line in logged()] == [
        "Person 7, …, failed: OSError",
        "Task … took 1.5 s",
        "…",
        "…",
    ]
    assert all(line["source"].startswith(f"{__name__}:") for line in logged())


def test_an_error_is_its_type_code_and_stack(db, logged):
    Person.objects.create(ident=NAME, name=NAME)
    try:
        with transaction.atomic():
            Person.objects.create(ident=NAME, name=NAME)
    except IntegrityError:
        logger.exception("Job %s failed", 3)
    ours, drivers = logged()[0]["errors"]
    assert (ours["type"], ours["stack"][0].startswith(__name__)) == ("django.db.utils.IntegrityError", True)
    assert drivers["code"] in ("SQLITE_CONSTRAINT_UNIQUE", "23505")


def test_a_request_is_its_route_without_path_query_or_host(db, client, logged, monkeypatch):
    def fail(*args, **kwargs):
        raise ValueError(NAME)

    client.raise_request_exception = False
    client.get(f"/{NAME}/?q={NAME}")
    client.get("/", headers={"Host": f"{NAME}.example.com"})
    monkeypatch.setattr("django.core.signing.TimestampSigner.unsign", fail)
    client.get(reverse("first_start", args=[NAME]))
    requests = [line for line in logged() if line["logger"] == "nextrung.requests"]
    assert [line["status"] for line in requests] == [404, 400, 500]
    (failure,) = (line for line in logged() if line["logger"] == "django.request")
    assert ("<" in failure["route"], failure["errors"][0]["type"]) == (True, "ValueError")
