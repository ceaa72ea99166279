"""A signed-in person's browser, and their API client. Import it once Django is set up."""

import time
from typing import Any, NamedTuple

import requests
from django.conf import settings
from django.test import Client
from django.utils.crypto import get_random_string

from lms.models import Person

NO_ANSWER = 0
PATIENCE_SECONDS = 60


class Answer(NamedTuple):
    method: str
    path: str
    status: int
    seconds: float
    location: str = ""
    text: str = ""

    @property
    def acknowledged(self) -> bool:
        """A page redirects once it has saved. Without a Referer, a refusal is a 400."""
        return self.status == 302 and not self.location.startswith("/accounts/")


class Visitor:
    def __init__(self, url: str, person: Person, answers: list[Answer]) -> None:
        self.url, self.person, self.answers = url, person, answers
        client, csrf = Client(), get_random_string(32)
        client.force_login(person)
        session = client.cookies[settings.SESSION_COOKIE_NAME].value
        cookies = f"{settings.SESSION_COOKIE_NAME}={session}; {settings.CSRF_COOKIE_NAME}={csrf}"
        self.headers = {"Cookie": cookies, "X-CSRFToken": csrf}

    def get(self, path: str) -> Answer:
        return self.send("GET", path)

    def post(self, path: str, data: Any = None, **more: Any) -> Answer:
        return self.send("POST", path, data=data, **more)

    def send(self, method: str, path: str, headers: dict[str, str] | None = None, **more: Any) -> Answer:
        if not path.startswith("/"):
            raise ValueError(f"{path} is not a page of this server.")
        began, status, location, text = time.monotonic(), NO_ANSWER, "", ""
        with requests.Session() as http:
            http.trust_env = False  # no proxy
            try:
                reply = http.request(
                    method,
                    self.url + path,
                    headers=headers or self.headers,
                    allow_redirects=False,
                    timeout=PATIENCE_SECONDS,
                    **more,
                )
                status, location, text = reply.status_code, reply.headers.get("Location", ""), reply.text
            except requests.RequestException:
                pass
        answer = Answer(method, path, status, time.monotonic() - began, location)
        self.answers.append(answer)
        return answer._replace(text=text)

    def upload_catalogue(self, batch: str, rows: int) -> Answer:
        """Every row has an id that starts with `batch`, and one mark."""
        lines = (f"{batch}-{n},Course {n} of {batch},{600 + n},B.{1 + n % 3}:2" for n in range(rows))
        content = "\n".join(["id,title,minutes,competences", *lines])
        form = {"kind": "catalog", "provider": "Benchmark"}
        return self.post("/imports/", form, files={"file": (f"{batch}.csv", content)})
