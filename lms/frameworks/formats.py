"""The formats that an outline can be written in."""

from collections.abc import Callable
from dataclasses import dataclass

from lms.frameworks import case, moodle
from lms.frameworks.outline import Outline, one_line


@dataclass(frozen=True)
class Format:
    suffix: str
    content_type: str
    write: Callable[[Outline], bytes]


def write_indented(outline: Outline) -> bytes:
    return "".join(f"{'  ' * depth}{one_line(node.text)}\n" for node, depth in outline.walk()).encode()


def write_list(outline: Outline) -> bytes:
    return "".join(f"{one_line(node.text)}\n" for node, _ in outline.walk()).encode()


FORMATS = {
    "moodle": Format(".csv", "text/csv; charset=utf-8", moodle.write),
    "case": Format(".json", "application/json", case.write),
    "outline": Format("-outline.txt", "text/plain; charset=utf-8", write_indented),
    "list": Format("-list.txt", "text/plain; charset=utf-8", write_list),
}
