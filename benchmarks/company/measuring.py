"""One piece of work's processor time, queries and memory."""

import cProfile
import pstats
import re
import resource
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import Enum
from pathlib import Path
from time import process_time
from typing import Any

PROFILE_LINES = 35


class Group(Enum):
    """What a result is held against."""

    EVERYDAY = "everyday"
    REPORT = "report"
    ADMIN = "admin"
    BULK = "bulk"  # imports and exports
    WORK = "work"  # jobs and commands
    GOAL = "goal"  # carries a goal of its own
    SKIPPED = "skipped"


@dataclass
class Result:
    name: str
    group: Group
    seconds: float = 0.0
    queries: int | None = None
    megabytes: float | None = None
    first_seconds: float | None = None  # of a page's first request, before anything is cached
    seconds_after_write: float | None = None  # of a report, when anything has been stored meanwhile
    ratio: float | None = None  # to its yardstick
    goal: float | None = None
    at_least: bool = False  # the goal is a speed-up
    paged: bool = False
    failed: bool = False
    note: str = ""


@dataclass(frozen=True)
class Wanted:
    only: str = ""
    profile: bool = False
    limit: float = 60.0  # processor seconds, after which one item is stopped

    def __call__(self, *names: str) -> bool:
        return any(re.search(self.only, name) for name in names)


class TooLong(BaseException):
    """Not an Exception, which the product would catch."""


@dataclass
class Cost:
    seconds: float = 0.0
    queries: int = 0
    megabytes: float = 0.0  # by which the process's peak grew
    stopped: bool = False

    def result(self, name: str, group: Group, note: str = "") -> Result:
        note = "stopped at the time limit" if self.stopped else note
        return Result(name, group, self.seconds, self.queries, self.megabytes, failed=self.stopped, note=note)


@contextmanager
def metered(limit: float) -> Iterator[Cost]:
    from django.db import connection

    def count(execute: Callable[..., Any], *arguments: Any) -> Any:
        cost.queries += 1
        return execute(*arguments)

    def stop(*_: Any) -> None:
        if processor_seconds() - started > limit:
            raise TooLong

    cost, peak, started = Cost(), _peak_megabytes(), processor_seconds()
    # A timer on processor time would make Linux count that time in whole ticks of some milliseconds.
    signal.signal(signal.SIGALRM, stop)
    signal.setitimer(signal.ITIMER_REAL, limit, 1)
    try:
        with connection.execute_wrapper(count):
            yield cost
    except TooLong:
        cost.stopped = True
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        cost.seconds, cost.megabytes = processor_seconds() - started, _peak_megabytes() - peak


def processor_seconds() -> float:
    """Of this process, and of its children that have ended."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return process_time() + children.ru_utime + children.ru_stime


def _peak_megabytes() -> float:
    """Linux only. `ru_maxrss` would not do: a new process inherits its parent's."""
    return int(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]) / 2**10


@contextmanager
def profiled(name: str, wanted: bool = True) -> Iterator[None]:
    """Prints the costliest functions and statements to standard error."""
    if not wanted:
        yield
        return
    from django.db import connection

    def note(execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
        started = process_time()
        try:
            return execute(sql, *arguments)
        finally:
            statements.setdefault(re.sub(r"(%s, )+", "…", sql), []).append(process_time() - started)

    statements: dict[str, list[float]] = {}
    profile = cProfile.Profile(process_time)
    try:
        with connection.execute_wrapper(note), profile:
            yield
    finally:
        print(f"\n=== {name}", file=sys.stderr)
        stats = pstats.Stats(profile, stream=sys.stderr)
        own = re.escape(str(Path(__file__).parents[2])) + r"/(?!\.venv|benchmarks)"
        stats.sort_stats("cumulative").print_stats(own, PROFILE_LINES)
        stats.sort_stats("tottime").print_stats(PROFILE_LINES // 2)
        print("Statements (SQLite does part of its work later, in fetchmany):", file=sys.stderr)
        for sql, times in sorted(statements.items(), key=lambda each: -sum(each[1]))[:8]:
            short = re.sub(r"^SELECT .{200,}? FROM", "SELECT … FROM", sql)[:900]
            print(f"{1000 * sum(times):9.1f} ms, {len(times)} times: {short}", file=sys.stderr)
