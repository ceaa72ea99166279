"""Pages and API answers, through all middleware, against a bare page for the same user."""

import gc
import json
import re
import tracemalloc
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from math import ceil
from statistics import median
from typing import Any

from django.conf import settings
from django.test import Client

from benchmarks.company import bare, sizes
from benchmarks.company.addresses import Address, Samples, discover
from benchmarks.company.measuring import Cost, Group, Result, Wanted, metered, profiled
from benchmarks.company.processes import say
from core import stamps
from core.access import SYSTEM
from core.models import Job
from lms.models import Person
from nextrung.api import tokens

GOALS = {Group.EVERYDAY: 5, Group.REPORT: 20, Group.ADMIN: 5}
# A page is asked for this often, or until it has had this many seconds.
RUNS, ENOUGH_SECONDS = 5, 0.6
BARE_RUNS = 15
# Tracing makes a request several times slower. A longer one goes without.
TRACED_UP_TO_SECONDS = 1.0
OTHER_ROLES = (sizes.HR, sizes.EMPLOYEE, sizes.MANAGER, sizes.TEACHER, sizes.ADMIN)


class Visitor:
    def __init__(self, role: str) -> None:
        self.role, person = role, Person.objects.get(ident=role)
        self.browser = Client(raise_request_exception=False, SERVER_NAME="localhost")
        self.browser.force_login(person)
        self.program = Client(
            raise_request_exception=False,
            SERVER_NAME="localhost",
            headers={"Authorization": f"Bearer {tokens.issue(person, by=SYSTEM)}"},
        )
        self.bare: list[float] = []
        for _ in range(BARE_RUNS):
            self.open_bare_page()

    def get(self, path: str, limit: float, *, api: bool = False) -> tuple[int, str, Cost]:
        status, body = 0, b""
        with metered(limit) as cost:
            response = (self.program if api else self.browser).get(path)
            while "Refresh" in response:  # it shows its progress, and a browser would load it again
                response = self.browser.get(path)
            status, body = response.status_code, response.getvalue()
        return status, body.decode(errors="replace"), cost

    def open_bare_page(self) -> None:
        status, _, cost = self.get(bare.PATH, 60)
        assert status == 200, f"The bare page answered {status}."
        self.bare.append(cost.seconds)


visitor = cache(Visitor)


def measure(wanted: Wanted) -> list[Result]:
    settings.ROOT_URLCONF = bare.__name__
    chosen = [each for each in discover() if wanted(each.name, f"/{each.route}")]
    by_role, samples = defaultdict(list), Samples()
    for address in chosen:
        for role, result in _measure_address(address, samples, wanted):
            by_role[role].append(result)
            say(f"{result.name}: {1000 * result.seconds:,.0f} ms {result.note}")
    results = by_role.pop("", [])
    for role, own in by_role.items():
        floor = median(visitor(role).bare)
        for result in own:
            result.ratio = result.seconds / floor
        results += [*own, Result(f"bare page ({role})", Group.WORK, floor)]
    return results


def _measure_address(address: Address, samples: Samples, wanted: Wanted) -> Iterator[tuple[str, Result]]:
    path = samples.path(address)
    if path is None:
        yield "", Result(address.name, Group.SKIPPED, note="no record to open")
        return
    for role in dict.fromkeys((address.role, *OTHER_ROLES)):
        status, body, first = visitor(role).get(path, wanted.limit, api=address.is_api)
        if status not in (403, 404):
            break
    if status == 405:
        return
    if 300 <= status < 500:
        yield "", Result(address.name, Group.SKIPPED, note=f"answers {status}")
        return
    variants = _api_variants(address, body) if address.is_api else _page_variants(address, body)
    paged = "last page" in variants
    for label, query in {"": "", **samples.questions(address), **variants}.items():
        url = f"{path}{'&' if '?' in path else '?'}{query}" if query else path
        if query:
            status, _, first = visitor(role).get(url, wanted.limit, api=address.is_api)
        result = _time(address, visitor(role), url, status, first, wanted)
        result.name += f" ({label})" if label else ""
        result.paged = paged
        yield role, result


def _time(address: Address, who: Visitor, url: str, status: int, first: Cost, wanted: Wanted) -> Result:
    def again() -> Cost:
        return who.get(url, wanted.limit, api=address.is_api)[2]

    def after_a_write() -> Cost:
        stamps.touch("benchmark")
        return again()

    result = first.result(address.name, address.group, f"`{url}` as {who.role}")
    result.first_seconds, result.goal = first.seconds, GOALS.get(address.group)
    if status not in (0, 200, 202):
        result.failed, result.note = True, f"{result.note} answers {status}"
    # Nothing works on a job here, and a waiting one would change the pages that follow.
    if Job.objects.unfinished().delete()[0]:
        result.note += ", starts a Job"
    if result.failed:
        return result
    result.seconds, result.queries = _typical(again)
    if address.group == Group.REPORT:
        result.seconds_after_write = _typical(after_a_write)[0]
    if result.seconds <= TRACED_UP_TO_SECONDS:
        tracemalloc.start()
        again()
        result.megabytes = tracemalloc.get_traced_memory()[1] / 2**20
        tracemalloc.stop()
    else:
        result.megabytes = None
    # Between the pages, so that both feel the same changes of the machine's load.
    who.open_bare_page()
    if wanted.profile:
        with profiled(url):
            again()
    return result


def _typical(request: Callable[[], Cost]) -> tuple[float, int]:
    """Its seconds and queries."""
    gc.collect(1)
    costs = [request()]
    while len(costs) < RUNS and min(cost.seconds for cost in costs) * len(costs) < ENOUGH_SECONDS:
        costs.append(request())
    return median(cost.seconds for cost in costs), costs[-1].queries


def _page_variants(address: Address, body: str) -> dict[str, str]:
    """What the page itself offers."""
    variants = {}
    if 'name="q"' in body or address.route.startswith("lookup/"):
        variants["search"] = f"q={_word(address)}"
    if re.search(r'href="[^"]*[?;&]page=\d', body):
        # The first page says "1–25 of 1,234".
        size, total = re.findall(r">1–(\d+) of ([\d,]+)<", body)[-1]
        variants |= _far_pages("page", ceil(int(total.replace(",", "")) / int(size)))
    elif numbers := re.findall(r'href="\?p=(\d+)', body):
        variants |= _far_pages("p", max(map(int, numbers)))
    if keys := re.findall(r'href="[^"]*[?;&]sort=([-\w:.%]+)', body):
        variants["sorted"] = f"sort={keys[-1]}"
    return variants


def _api_variants(address: Address, body: str) -> dict[str, str]:
    view: Any = getattr(address.view, "cls", None)
    if '"results":' not in body[:500]:
        return {}
    variants = {}
    if getattr(view, "search_fields", ()):
        variants["search"] = f"q={_word(address)}"
    if '"next":"' in body[:500]:
        answer = json.loads(body)
        variants |= _far_pages("page", ceil(answer["count"] / len(answer["results"])))
    if fields := getattr(view, "ordering_fields", ()):
        variants["sorted"] = f"ordering=-{fields[-1]}"
    return variants


def _far_pages(name: str, pages: int) -> dict[str, str]:
    """Lists are read from their nearer end, so the middle is the furthest."""
    return {"middle page": f"{name}={pages // 2 + 1}", "last page": f"{name}={pages}"}


def _word(address: Address) -> str:
    """One that finds some rows, and not all."""
    about_learning = r"catalog|object|course|find/|offer|marking|declined|class|role|profile|competence|gaps"
    return "management" if re.search(about_learning, address.route) else "novak"
