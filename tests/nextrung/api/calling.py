from tests.nextrung.api.client import client_for


def call(person, method, path, data=None, status=200, **more):
    """The answer's JSON, once its status is as expected."""
    response = getattr(client_for(person), method)(f"/api/v1/{path}", data, **more)
    assert response.status_code == status, response.content
    return response.json() if response.content else None


def rows(person, path, /, **query):
    return call(person, "get", path, query)["results"]
