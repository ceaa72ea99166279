import json

import pytest
from django.db import OperationalError
from django.test import Client
from drf_spectacular.drainage import GENERATOR_STATS
from drf_spectacular.validation import validate_schema

from nextrung.api import root
from nextrung.api.frame import payloads, rate
from nextrung.api.records.me import Me
from nextrung.cache import SharedCache
from tests import factories


def refusal(response, status):
    assert response.status_code == status, response.content
    assert set(response.json()) == {"error"}
    error = response.json()["error"]
    assert set(error) == {"code", "message", "fields"} and error["message"]
    return error


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer nxr_wrong", "Basic abc", "Bearer \xff\x00"])
def test_a_request_without_a_working_token_is_401_even_when_signed_in(as_user, hr, header):
    response = as_user(hr).get("/api/v1/people/", headers={"Authorization": header})
    assert refusal(response, 401)["code"] == "not_authenticated"
    assert response["WWW-Authenticate"] == "Bearer"


def test_the_root_lists_what_the_caller_may_read(api, hr, provider):
    everything, few = api(hr).get("/api/v1/").json(), api(provider).get("/api/v1/").json()
    assert everything["people"] == "http://testserver/api/v1/people/"
    assert (
        {"me", "offers", "schema", "docs"} <= set(few) and "people" not in few and "offers" not in everything
    )


def test_wrong_paths_methods_and_media_have_the_one_shape(api, hr):
    client = api(hr)
    for path in ("/api/", "/api/v2/people/", "/api/v1/people/x/", f"/api/v1/people/{10**30}/", "/api/%00%0a"):
        refusal(client.get(path), 404)
    refusal(client.delete("/api/v1/people/"), 405)
    refusal(client.post("/api/v1/people/", "name=A", content_type="text/plain"), 415)
    refusal(client.get("/api/v1/people/?page=9"), 404)


def test_a_missing_last_slash_is_forgiven(api, hr):
    assert api(hr).post("/api/v1/people", {"name": "Ann"}).status_code == 201
    refusal(Client().get("/api/v1/people"), 401)


@pytest.mark.parametrize(
    ("problem", "status"), [(KeyError("secret"), 500), (OperationalError("secret"), 503)]
)
def test_a_fault_of_ours_has_the_one_shape_and_tells_nothing(api, hr, monkeypatch, problem, status):
    def fail(self, request):
        raise problem

    monkeypatch.setattr(Me, "get", fail)
    client = api(hr)
    client.raise_request_exception = False
    assert "secret" not in refusal(client.get("/api/v1/me/"), status)["message"]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (r'{"name": "a\u0000"}', "NUL"),
        (r'{"name": "\ud800"}', "surrogate"),
        (r'{"\ud800": 1}', "surrogate"),
        ('{"name": "a", "manager": 99999999999999999999}', "too large"),
        ('{"manager": NaN}', "not a number"),
        ('{"manager": 1e999}', "too large"),
        ('{"manager": %s}' % ("9" * 5000), "not valid JSON"),
        ('{"name": %s}' % ("[" * 32 + "]" * 32), "nested"),
        ("[" * 500_000, "nested"),
        ("[]", "JSON object"),
        (b"\xff{", "not valid JSON"),
        ('{"name": "a", "nmae": "b"}', "nmae: There is no such field"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_body_that_cannot_be_stored_is_refused_with_its_cause(api, hr, body, cause):
    response = api(hr).post("/api/v1/people/", body, content_type="application/json")
    assert cause in refusal(response, 400)["message"]


def test_a_large_body_or_file_is_413(api, hr, monkeypatch):
    refusal(api(hr).post("/api/v1/people/", {"name": "a" * payloads.MAX_BYTES}), 413)
    monkeypatch.setattr("core.middleware.MAX_REQUEST_BYTES", 10)
    refusal(api(hr).post("/api/v1/imports/", {"file": "a" * 100_000}, format="multipart"), 413)


def test_too_many_fields_are_refused_with_the_limit(api, hr, settings):
    settings.DATA_UPLOAD_MAX_NUMBER_FIELDS = 2
    assert "2 fields" in refusal(api(hr).get("/api/v1/people/?a=1&b=2&c=3"), 413)["message"]


@pytest.mark.parametrize(
    "query", ["q=%00", "department=%00", f"manager={10**30}", "below=x", "ordering=password"]
)
def test_a_query_that_cannot_be_understood_is_400(api, hr, query):
    refusal(api(hr).get(f"/api/v1/people/?{query}"), 400)


def test_pages_of_rows_that_tie_hold_each_row_once(api, hr):
    made = [factories.person("Same Name").pk for _ in range(7)]
    client, seen, address = api(hr), [], "/api/v1/people/?q=same+name&ordering=-name&page_size=3"
    while address:
        page = client.get(address).json()
        seen, address = seen + [row["id"] for row in page["results"]], page["next"]
    assert seen == made and page["count"] == 7


@pytest.fixture
def three_a_minute(settings, monkeypatch):
    settings.API_RATE = 3
    monkeypatch.setattr(rate, "time", lambda: 6_000_020.0)


def test_the_rate_limit_is_a_persons_and_ends_with_the_minute(api, hr, employee, three_a_minute, monkeypatch):
    assert [api(hr).get("/api/v1/me/").status_code for _ in range(3)] == [200] * 3
    response = api(hr).get("/api/v1/me/")
    assert refusal(response, 429)["code"] == "too_many_requests" and response["Retry-After"] == "40"
    assert api(employee).get("/api/v1/me/").status_code == 200
    monkeypatch.setattr(rate, "time", lambda: 6_000_060.0)
    assert api(hr).get("/api/v1/me/").status_code == 200


@pytest.mark.parametrize("path", ["/api/v1/me/", "/xapi/statements", "/scim/v2/Users"])
def test_requests_without_a_valid_token_are_limited_by_address(api, hr, three_a_minute, path):
    stranger = Client(headers={"Authorization": "Bearer nxr_revoked"})
    assert [stranger.get(path).status_code for _ in range(3)] == [401] * 3
    response = Client().get(path)
    assert (response.status_code, response["Retry-After"]) == (429, "40")
    assert stranger.get(path, REMOTE_ADDR="127.0.0.2").status_code == 401
    assert api(hr).get("/api/v1/me/").status_code == 200


def test_without_redis_the_api_answers_and_still_limits(api, hr, three_a_minute, monkeypatch, tmp_path):
    monkeypatch.setattr(rate, "cache", SharedCache(f"unix://{tmp_path}/no-redis", {}))
    assert [api(hr).get("/api/v1/me/").status_code for _ in range(4)] == [200, 200, 200, 429]


def test_the_description_is_valid_openapi_made_without_warnings(db):
    GENERATOR_STATS.reset()
    root._description.cache_clear()
    described = Client().get("/api/v1/schema/").json()
    assert not GENERATOR_STATS
    validate_schema(described)
    assert "If-Match" in json.dumps(described["paths"]["/api/v1/people/{id}/"]["patch"])
