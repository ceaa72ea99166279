"""The first look at a copy of a company."""

from benchmarks.company import jobs
from benchmarks.company.addresses import discover
from benchmarks.company.generate.plans import bring_up_to_date
from benchmarks.company.measuring import Wanted


def prepare(wanted: Wanted) -> tuple[bool, list[str]]:
    """Brings its plans up to date. Returns whether any page is wanted, and the names of jobs and tasks."""
    bring_up_to_date()
    return any(wanted(each.name, f"/{each.route}") for each in discover()), jobs.names()
