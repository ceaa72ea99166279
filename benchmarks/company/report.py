"""The results as Markdown: each goal, and then the details, worst gap first."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from math import inf

from benchmarks.company.measuring import Group, Result

TITLES = {
    "goal one plan, 10,000 objects": "one proven plan, 10,000 objects, against the plain MILP",
    "goal one plan, 50,000 objects": "one proven plan, 50,000 objects, against the plain MILP",
    "goal plan --all": "`plan --all`, 500 people, 10,000 objects, against the plain MILP's rate",
    "goal replanning": "plans solved again after one object changes ÷ plans that it can affect",
    "goal import": "importing 50,000 rows ÷ `csv` and `executemany`",
    "goal start, --help": "`nextrung --help` ÷ a bare Django start",
    "goal start, a small plan": "a small `plan` ÷ a bare Django start",
}
# Less than this is mostly noise, so growth is counted from here.
LEAST_MEGABYTES = 1.0
Sized = dict[str, list[Result]]


def gap(result: Result) -> float:
    """Above 1 is a miss."""
    if result.failed:
        return inf
    if result.ratio is None or result.goal is None:
        return 0.0
    return result.goal / result.ratio if result.at_least else result.ratio / result.goal


def growth(small: list[Result], large: list[Result]) -> dict[str, list[Result]]:
    before = {result.name: result for result in small if not result.failed}
    found: dict[str, list[Result]] = {"time": [], "memory": [], "lists": []}
    for result in large:
        if not (earlier := before.get(result.name)) or not earlier.seconds:
            continue
        slower = result.seconds / earlier.seconds
        if result.group in (Group.BULK, Group.REPORT):
            found["time"].append(replace(result, ratio=slower, goal=12))
            if result.megabytes is not None and earlier.megabytes is not None:
                larger = result.megabytes / max(earlier.megabytes, LEAST_MEGABYTES)
                found["memory"].append(replace(result, ratio=larger, goal=12))
        elif result.paged and result.group == Group.EVERYDAY:
            found["lists"].append(replace(result, ratio=slower, goal=2))
    return found


def markdown(by_size: Sized, goals: list[Result], seed: int) -> str:
    """Pages are judged on the largest company that was measured."""
    size, results = list(by_size.items())[-1]
    small = by_size.get("small", []) if size == "large" else []
    grown = growth(small, results)
    rows = {TITLES[each.name]: [each] for each in goals + results if each.group == Group.GOAL} | {
        "My plan, lists, search, class pages, the API ÷ a bare page": _of(results, Group.EVERYDAY),
        "matrix, dashboard, budget, finder ÷ a bare page": _of(results, Group.REPORT),
        "the same, straight after any write": [
            replace(each, ratio=each.ratio * each.seconds_after_write / each.seconds)
            for each in results
            if each.ratio and each.seconds_after_write
        ],
        "ten times the data: time of imports, exports and reports": grown["time"],
        "ten times the data: memory of imports, exports and reports": grown["memory"],
        "ten times the data: time of paged lists": grown["lists"],
    }
    summary = [_verdict(title, members) for title, members in rows.items() if members]
    parts = [
        f"# Speed\n\nSeed {seed}, {size} company. Processor time; a row of many items shows its worst.",
        _table(("work", "ratio", "goal", "verdict", "notes"), summary),
        "## Details, worst gap first\n\nThe gap is the larger of ratio ÷ goal and growth ÷ its goal.",
        _table(
            ("item", "gap", "ratio", "goal", "ms", "first ms", "after a write", "queries", "MB")
            + (("small: ms", "queries", "MB", "growth") if small else ())
            + ("notes",),
            _details(goals + results, small, grown),
        ),
    ]
    if skipped := _of(results, Group.SKIPPED):
        parts += ["## Not timed", _table(("item", "why"), [(each.name, each.note) for each in skipped])]
    return "\n\n".join(parts)


def _of(results: list[Result], group: Group) -> list[Result]:
    return [result for result in results if result.group == group]


def _verdict(title: str, members: list[Result]) -> tuple[str, ...]:
    worst = max(members, key=lambda each: (not each.failed, gap(each)))
    missed = sum(gap(each) > 1 for each in members)
    note = worst.note
    if len(members) > 1:
        note = f"{len(members) - missed} of {len(members)} met; worst: {worst.name}"
    goal = f"{'≥' if worst.at_least else '≤'} {worst.goal}"
    return title, _number(worst.ratio), goal, "**missed**" if missed else "met", note


def _details(results: list[Result], small: list[Result], grown: Sized) -> Iterator[list[str]]:
    before, gaps = {each.name: each for each in small}, {each.name: gap(each) for each in results}
    for each in (each for members in grown.values() for each in members):
        gaps[each.name] = max(gaps[each.name], gap(each))
    for each in sorted(results, key=lambda each: (-gaps[each.name], -each.seconds)):
        if each.group == Group.SKIPPED:
            continue
        others = [seconds and 1000 * seconds for seconds in (each.first_seconds, each.seconds_after_write)]
        figures = [each.ratio, each.goal, 1000 * each.seconds, *others, each.queries, each.megabytes]
        if (earlier := before.get(each.name)) and earlier.seconds:
            figures += [1000 * earlier.seconds, earlier.queries, earlier.megabytes]
            figures.append(each.seconds / earlier.seconds)
        elif small:
            figures += [None] * 4
        size = "failed" if each.failed else _number(gaps[each.name] or None)
        yield [each.name, size, *map(_number, figures), each.note]


def _number(value: float | None) -> str:
    if value is None:
        return ""
    return f"{value:,.0f}" if isinstance(value, int) or value >= 100 else f"{value:.1f}"


def _table(header: tuple[str, ...], rows: Iterable[Iterable[str]]) -> str:
    lines = (header, ["---"] * len(header), *rows)
    return "\n".join(f"| {' | '.join(cell.replace('|', '/') for cell in line)} |" for line in lines)
