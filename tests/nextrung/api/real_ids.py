"""Ids of stored records for generated requests, which would otherwise all end at 404."""

import re
from functools import cache

from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from classes.forming import actions as forming
from classes.forming.models import Demand
from competency_tree import drafts
from competency_tree.nodes import new_node
from core import jobs
from core.access import SYSTEM
from lms.models import Company, ExchangeRate, LearningObject, Person, Progress
from nextrung import demo
from nextrung.demo import cast
from recommender.api import chosen_plans
from recommender.models.proposals import Proposal
from recommender.proposals.actions import reject
from recommender.summaries import api as summaries
from tests.nextrung.api.client import client_for

PARAMETER = re.compile(r"\{(\w+)\}")
# Where to find the ids for an address that has no list of its own, or for a field.
LISTED_AT = {
    "plans/": "people/",
    "approvals/": "people/",
    "curation/profiles/": "profiles/",
    "rankings/suitability/": "learning-objects/",
}
FIELDS = {
    **dict.fromkeys(["person", "people", "manager", "team", "present"], "people/"),
    **dict.fromkeys(["profile", "against"], "profiles/"),
    **dict.fromkeys(["learning_object", "learning_objects", "chosen"], "learning-objects/"),
    **dict.fromkeys(["tag", "tags"], "tags/"),
    "competence": "competences/",
    "course": "courses/",
    "framework": "frameworks/",
    "provider": "providers/",
    "placed_in": "classes/",
    "round": "rounds/",
}


def seeded_company(settings):
    """The demo, and what it lacks. Returns HR, an employee and a provider."""
    settings.DEMO = True
    demo.ensure_company()
    hr, employee, provider = (
        Person.objects.get(ident=ident) for ident in (cast.HR_MANAGER, cast.EMPLOYEE, cast.PROVIDER)
    )
    drafts.create("Lab", [new_node("a", "Work safely"), new_node("b", "Wear goggles", "a")], by=hr)
    ExchangeRate.objects.get_or_create(currency="CHF", into=Company.current().currency, defaults={"rate": 1})
    reject(Proposal.objects.waiting().last().pk, by=hr)
    disliked = LearningObject.objects.filter(progress=None, retired=False).first()
    for person in Person.objects.active()[:3]:
        Progress.objects.create(person=person, learning_object=disliked, state=Progress.State.DECLINED)
    jobs.run(forming.start_census(by=hr).pk)
    topic, soon = Demand.objects.first(), timezone.localdate() + timezone.timedelta(7)
    forming.add_classes(topic, 1, by=SYSTEM, manager=hr, starts=soon, ends=soon)
    jobs.run(forming.start_forming(topic, by=hr).pk)
    upload = {"kind": "people", "file": SimpleUploadedFile("people.csv", b"id,name\nnew,Nina New\n")}
    assert client_for(hr).post("/api/v1/imports/", upload, format="multipart").status_code < 300
    summaries.refresh(Person.objects.all())
    return hr, employee, provider


class RealIds:
    def __init__(self, random):
        self.random = random
        self.listed = cache(self._listed)
        self.client = cache(client_for)

    def put_into(self, case, who, *, everywhere):
        """In the path; `everywhere` also in the query and the body, in place of generated numbers."""
        if found := self._paths(case.path.removeprefix("/api/v1/"), who):
            case.path_parameters.update(self.random.choice(found))
        if everywhere:
            case.query = self._replaced(case.query, who)
            case.body = self._replaced(case.body, who)

    def _paths(self, path, who):
        found = [{}]
        for parameter in PARAMETER.finditer(path):
            found = [
                {**outer, parameter[1]: key}
                for outer in found
                for key in self.listed(path[: parameter.start()].format(**outer), parameter[1], who)
            ]
        return [each for each in found if each]

    def _listed(self, path, name, who):
        if path == "my/plan/steps/":
            return [step.learning_object.pk for plan in chosen_plans([who]) for step in plan.steps]
        answer = self.client(who).get("/api/v1/" + LISTED_AT.get(path, path), {"page_size": 12}).json()
        key = "id" if name.endswith("_id") else name
        return [row.get(key) or row["person"] for row in answer.get("results", ())]

    def _replaced(self, value, who, field=""):
        if isinstance(value, dict):
            return {name: self._replaced(inner, who, name) for name, inner in value.items()}
        if isinstance(value, list):
            return [self._replaced(inner, who, field) for inner in value]
        if type(value) is int and field in FIELDS and (ids := self.listed(FIELDS[field], "id", who)):
            return self.random.choice(ids)
        # Later pages would all be empty.
        return 1 if field == "page" else value
