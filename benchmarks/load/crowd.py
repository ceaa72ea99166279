"""People who click without a pause: they open a page of their role and send one of its forms."""

import re
import time
from concurrent.futures import ThreadPoolExecutor
from random import Random
from typing import Any
from urllib.parse import urlsplit

import lxml.html

from benchmarks.faults.visitor import Answer, Visitor
from classes.models import Class
from core.access import SYSTEM, Role
from lms.models import LearningObject, Person, Progress
from nextrung.api import tokens

PAGES = {
    Role.EMPLOYEE: (
        *["/plan/"] * 4,
        *("/plan/rate/", "/plan/history/", "/plan/roles/", "/plan/languages/", "/plan/kinds/"),
        *("/find/", "/find/preferences/", "/catalogue/", "/catalogue/{course}/", "/notices/"),
        *("/classes/", "/classes/{klass}/", "/classes/{klass}/", "/classes/{klass}/help/"),
    ),
    Role.MANAGER: ("/team/", "/team/levels/", "/team/plans/", "/people/{person}/levels/confirm/", "/matrix/"),
    Role.HR: (
        *("/dashboard/", "/budget/", "/people/", "/marking/", "/audit/"),
        *("/classes/{klass}/roster/", "/catalogue/{course}/edit/"),
    ),
}
API_READS = ("me/", "people/", "learning-objects/", "level-records/", "notices/", "jobs/")
# These would take a user or a page out of the run.
LEFT_ALONE = re.compile("/accounts/|retire|erase|delete|privacy")
DOUBLE_CLICKS = 0.15


def filled_in(form: Any, chance: Random) -> list[tuple[str, str]]:
    """The form as it stands, with some choices changed and one button pressed."""
    radios = form.xpath(".//input[@type='radio'][@name][not(@disabled)]")
    for radio in chance.sample(radios, min(len(radios), 3)):
        form.inputs[radio.name].value = radio.get("value")
    for box in form.xpath(".//input[@type='checkbox']"):
        box.checked = box.checked or chance.random() < 0.3
    for area in form.xpath(".//textarea"):
        area.value = f"Note {chance.randrange(1000)}"
    values = [(name, value) for name, value in form.form_values() if name != "csrfmiddlewaretoken"]
    if buttons := form.xpath(".//button[@name][not(@formaction)]"):
        button = chance.choice(buttons)
        values.append((button.get("name"), button.get("value", "")))
    return values


class User:
    def __init__(self, url: str, person: Person, answers: list[Answer], seed: int) -> None:
        self.visitor, self.chance = Visitor(url, person, answers), Random(f"{seed} {person.ident}")
        self.token = {"Authorization": f"Bearer {tokens.issue(person, by=SYSTEM)}"}
        self.groups = [pages for role, pages in PAGES.items() if person.has_role(role)]
        self.imports = person.has_role(Role.HR)
        # Few classes and courses, so that people meet on the same rows.
        self.keys = {
            "klass": list(Class.objects.current().values_list("pk", flat=True)[:3]),
            "course": list(LearningObject.objects.values_list("pk", flat=True)[:5]),
            "person": list(Person.objects.visible_to(person).values_list("pk", flat=True)),
        }

    def work_until(self, end: float) -> None:
        while time.monotonic() < end:
            roll = self.chance.random()
            if roll < 0.15:
                self.call_api()
            elif roll < 0.4 and self.imports:
                upload = self.visitor.upload_catalogue(f"load{self.chance.randrange(10**6)}", 200)
                if upload.acknowledged:
                    self.click(f"{upload.location}apply/", [])
            else:
                self.use_page()

    def call_api(self) -> None:
        if self.chance.random() < 0.5:
            self.visitor.send("GET", f"/api/v1/{self.chance.choice(API_READS)}", self.token)
            return
        progress = {
            "learning_object": self.chance.choice(self.keys["course"]),
            "state": self.chance.choice(Progress.State.values),
        }
        self.click("/api/v1/progress/", None, json=progress, headers=self.token)

    def use_page(self) -> None:
        keys = {name: self.chance.choice(pks) for name, pks in self.keys.items()}
        path = self.chance.choice(self.chance.choice(self.groups)).format(**keys)
        if (page := self.visitor.get(path)).status != 200:
            return
        forms = [form for form in lxml.html.fromstring(page.text).forms if form.method == "POST"]
        if forms := [form for form in forms if not LEFT_ALONE.search(form.action or "")]:
            form = self.chance.choice(forms)
            self.click(urlsplit(form.action or "").path or path, filled_in(form, self.chance))

    def click(self, path: str, values: list[tuple[str, str]] | None, **more: Any) -> None:
        clicks = 2 if self.chance.random() < DOUBLE_CLICKS else 1
        with ThreadPoolExecutor(clicks) as hands:
            list(hands.map(lambda _: self.visitor.post(path, values, **more), range(clicks)))


def run(url: str, users: int, seconds: float, seed: int) -> list[Answer]:
    answers: list[Answer] = []
    people = Person.objects.active().order_by("-is_superuser", "-is_hr", "pk")[:users]
    crowd = [User(url, person, answers, seed) for person in people]
    end = time.monotonic() + seconds
    with ThreadPoolExecutor(len(crowd)) as threads:
        list(threads.map(lambda user: user.work_until(end), crowd))
    return answers
