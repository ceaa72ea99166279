"""Every URL of the product, with arguments that exist in the company and the role that would open it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import NoReverseMatch, URLResolver, get_resolver, reverse
from django.utils import timezone

from benchmarks.company import sizes
from benchmarks.company.measuring import Group
from core.models import Job
from lms import uploads
from lms.models import ECF, Person
from recommender.api import plan_for

# In each table the first pattern that matches the start of a path decides.
ROLES = {
    r"admin/": sizes.ADMIN,
    r"(api/v1/)?(offers|ecf)/": sizes.PROVIDER,
    r"team/": sizes.MANAGER,
    r"(api/v1/)?(trees/|classes/.*/(roster|memberships|attendance|edit|worth-inviting)/)": sizes.TEACHER,
    r"classes/(forming|new|ratings)/|find/weights/": sizes.HR,
    r"$|(api/v1/)?(plan|find|notices|self-check|classes|accounts|tokens|my-data|me|my)/": sizes.EMPLOYEE,
    r"": sizes.HR,
}
GROUPS = {
    r"admin/": Group.ADMIN,
    r".*(exports?/.|export/|data/|\.ics)": Group.BULK,
    r"(api/v1/)?(reports|matrix|dashboard|budget|finder|schema)/": Group.REPORT,
    r"": Group.EVERYDAY,
}
# What `pk` stands for. An API view that none of these names is asked for its own model.
RECORDS = {
    r"(accounts/)?people/|plan/agenda/|team/plans/|find/preferences/of/": "employee",
    r"api/v1/(people|levels|plans|approvals)/": "employee",
    r"roles/competences/|budget/gaps/competence/": "lms.Competence",
    r"plan/roles/": "other profile",
    r"roles/|(api/v1/curation/)?profiles/": "profile",
    r"catalogue/courses/": "lms.Course",
    r"catalogue/|find/objects/": "lms.LearningObject",
    r"plan/steps/|api/v1/my/plan/steps/": "step",
    r"providers/": "lms.Provider",
    r"(api/v1/)?frameworks/": "ecf",
    r"self-check/": "tree",
    r"assessments/rating/|api/v1/assessments/": "assessment",
    r"assessments/": "lms.Round",
    r"budget/gaps/tag/": "lms.Tag",
    r"(api/v1/)?marking/proposals/": "recommender.Proposal",
    r"(api/v1/)?trees/": "competency_tree.Draft",
    r"classes/forming/|api/v1/class-topics/": "demand",
    r"(api/v1/)?classes/": "classes.Class",
    r"audit/": "core.AuditEntry",
    r"(api/v1/)?jobs/": "job",
    r"(api/v1/)?imports/": "upload",
    r"completions/": "lms.ReportedCompletion",
}
# Questions without which the API refuses.
REQUIRED = {
    "api/v1/reports/finder/way/": "profile={profile}&person={person}",
    "api/v1/reports/finder/": "profile={profile}",
    "api/v1/reports/budget/buys/": "money=50000",
    "api/v1/reports/budget/steps/": "measure=needed",
}
# Questions without which a page shows only its form.
QUESTIONS = {
    "finder": {"role": "profile={profile}"},
    "matrix": {"role": "profile={profile}", "department": "department=Engineering"},
    "budget_buys": {"money": "money=50000", "money and hours": "money=50000&hours=3000"},
    "find_course": {"hours": "hours=10"},
}
# Not pages: single-use links, calls to a sign-on provider, catch-alls, and the admin's one-record forms.
LEFT_OUT = (
    r"accounts/(sign-on|demo|first-start|invitation|password/reset|logout)"
    r"|.*<rest>|admin/(.*<|.*/add/|log|auto)"
)


@dataclass(frozen=True)
class Address:
    name: str  # "page people", "api person-list"
    route: str
    url_name: str
    view: Any
    parameters: tuple[str, ...]

    @property
    def is_api(self) -> bool:
        return self.name.startswith("api ")

    @property
    def role(self) -> str:
        return _first(ROLES, self.route)

    @property
    def group(self) -> Group:
        return _first(GROUPS, self.route)


def discover(resolver: Any = None, route: str = "", namespace: str = "") -> Iterator[Address]:
    for entry in (resolver or get_resolver("nextrung.urls")).url_patterns:
        whole = route + str(entry.pattern).removeprefix("^")
        if isinstance(entry, URLResolver):
            yield from discover(entry, whole, namespace + (f"{entry.namespace}:" if entry.namespace else ""))
        elif entry.name and not re.match(LEFT_OUT, whole):
            if "get" not in getattr(entry.callback, "actions", ["get"]):
                continue
            kind = "api" if re.match(r"(api|scim|xapi)/", whole) else "page"
            name = f"{kind} {namespace.removeprefix('api:')}{entry.name}"
            parameters = tuple(re.findall(r"<(?:\w+:)?(\w+)>", whole))
            yield Address(name, whole, namespace + entry.name, entry.callback, parameters)


class Samples:
    """Records to open, the employee's own where there is a choice."""

    @cached_property
    def person(self) -> Person:
        return Person.objects.get(ident=sizes.EMPLOYEE)

    def path(self, address: Address) -> str | None:
        values = {name: self._value(name, address) for name in address.parameters}
        try:
            path = None if None in values.values() else reverse(address.url_name, kwargs=values)
        except NoReverseMatch:
            return None
        query = _first(REQUIRED, address.route)
        asked = query.format(profile=self.person.profile_id, person=self.person.pk) if query else ""
        return f"{path}?{asked}" if asked else path

    def questions(self, address: Address) -> dict[str, str]:
        asked = QUESTIONS.get(address.url_name, {})
        return {label: query.format(profile=self.person.profile_id) for label, query in asked.items()}

    def _value(self, name: str, address: Address) -> Any:
        if name == "pk":
            return self._record(address)
        today = timezone.localdate()
        return {
            "profile_pk": self.person.profile_id,
            "object_pk": self._named("step"),
            "year": today.year,
            "month": today.month,
            "level": 3,
            "class_id": self._named("classes.Class"),
            "topic_id": self._named("demand"),
            "name": "needed",
            "kind": "svg" if "trees/" in address.route else "people",
            "extension": "csv",
            "format": "case",
        }.get(name)

    def _record(self, address: Address) -> int | None:
        if name := _first(RECORDS, address.route):
            return self._named(name)
        view = getattr(address.view, "cls", None)
        shape = getattr(getattr(view, "serializer_class", None), "Meta", None)
        model = getattr(getattr(view, "queryset", None), "model", None) or getattr(shape, "model", None)
        return self._named(model._meta.label) if model else None

    def _named(self, name: str) -> int | None:
        def rows(label: str) -> Any:
            return apps.get_model(label)._default_manager.order_by("pk")

        match name:
            case "employee":
                return self.person.pk
            case "profile":
                return self.person.profile_id
            case "other profile":
                found = rows("lms.Profile").filter(shipped=False).exclude(pk=self.person.profile_id)
            case "step":
                # One that has alternatives to work out.
                steps = plan_for(self.person).path.steps
                return next((int(step.item) for step in steps if step.delivers), None)
            case "job":
                return Job.objects.create(title="A finished job", state="done", lease_until=timezone.now()).pk
            case "upload":
                hr = Person.objects.get(ident=sizes.HR)
                upload = uploads.receive("people", SimpleUploadedFile("people.csv", b"id,name\nn,New"), by=hr)
                uploads.start_check(upload, by=hr)
                return upload.pk
            case "assessment":
                found = rows("lms.Assessment").filter(person=self.person)
            case "ecf":
                found = rows("lms.Framework").filter(slug=ECF)
            case "tree":
                found = rows("lms.Framework").exclude(slug=ECF)
            case "demand":
                found = rows("classes.Demand").order_by("-people", "pk")
            case _:
                found = rows(name)
        return found.values_list("pk", flat=True).first()


def _first(table: dict[str, Any], route: str) -> Any:
    return next((value for pattern, value in table.items() if re.match(pattern, route)), None)
