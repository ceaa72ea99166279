"""Moodle's competency framework CSV. Its headers are translated, so columns are known by their place."""

import hashlib
import json
import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from html import escape, unescape
from itertools import dropwhile, islice

from core.errors import Refused
from core.tables import Rejection, delimited, write_csv
from core.tables.cells import Record, Records
from core.tables.limits import HEADER_SEARCH_ROWS
from lms.frameworks.markup import to_html, to_text
from lms.frameworks.outline import MAX_NODES, Node, Outline, check_count, one_line, paragraphs
from lms.frameworks.reading import Reading, Row, assemble

HEADER = (
    "Parent ID number",
    "ID number",
    "Short name",
    "Description",
    "Description format",
    "Scale values",
    "Scale configuration",
    "Rule type (optional)",
    "Rule outcome (optional)",
    "Rule config (optional)",
    "Cross-referenced competency ID numbers",
    "Exported ID (optional)",
    "Is framework",
    "Taxonomy",
)
PARENT, ID, SHORT_NAME, DESCRIPTION, FORMAT, SCALE = range(6)
IS_FRAMEWORK = {14: 12, 12: 10}  # by the number of columns; the older layout has 12
YES = ("1", "1.0", "true", "yes")
PLAIN_FORMATS = ("2", "4")  # plain text and Markdown
LONGEST = 100  # Moodle cuts short names and IDs here
NOT_YET = "Not yet competent"

# Moodle compares IDs as numbers where it can, so 1.1 and 1.10 would be one. These get a prefix.
NUMBER = re.compile(r"[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?", re.IGNORECASE)
PREFIX = "id:"
# What a short name or an ID cannot hold leads the description, in marked paragraphs.
MARKED = re.compile(r'<p class="nextrung-(statement|code)">([^<]*)</p>')
CODE_PART = re.compile(r"[^\W\d_]{0,4}\d+[a-z]?|[ivx]{1,4}|[A-Z]{1,4}|[a-z]")


def write(outline: Outline) -> bytes:
    nodes = [node for node, _ in outline.walk()]
    ids = {node.code: _id_for(node.code) for node in nodes}
    depth = max((depth for _, depth in outline.walk()), default=0) + 1
    taxonomy = ",".join(["competency"] * max(depth, 4))
    head = Node(outline.ident, outline.name, outline.description)
    rows = [["", *_naming(head), *_scale(["Competent"]), "", "", "", "", "", "1", taxonomy]]
    for node in nodes:
        scale = _scale([f"Level {n}" for n in node.levels]) if node.levels not in ((), (1,)) else ["", ""]
        rows.append([ids.get(node.parent or "", ""), *_naming(node), *scale, "", "0", "null", "", "", "", ""])
    return write_csv(HEADER, rows)


def _id_for(code: str) -> str:
    ident = PREFIX + code if NUMBER.fullmatch(code) else code
    fits = len(ident) <= LONGEST and not re.search(r"[<>]|^['=+\-@]", ident) and _code_for(ident) == code
    return ident if fits else f"id-{hashlib.sha256(code.encode()).hexdigest()[:20]}"


def _code_for(ident: str) -> str:
    code = one_line(ident)
    return code.removeprefix(PREFIX) if NUMBER.fullmatch(code.removeprefix(PREFIX)) else code


def _naming(node: Node) -> list[str]:
    """ID, short name, description and its format."""
    ident, text = _id_for(node.code), one_line(node.text)
    short = text.replace("<", "‹").replace(">", "›")  # Moodle would strip them as tags
    if len(short) > LONGEST:
        short = f"{short[: LONGEST - 1].rstrip()}…"
    marked = {}
    if _statement(short, node.code, paragraphs(node.description)) != (text, paragraphs(node.description)):
        marked["statement"] = text
    if _code_for(ident) != node.code:
        marked["code"] = node.code
    lead = "".join(f'<p class="nextrung-{name}">{escape(value)}</p>' for name, value in marked.items())
    return [ident, short, lead + to_html(node.description), "1"]


def _scale(passes: list[str]) -> list[str]:
    """Moodle needs a default and a proficient value, and counts values from 1."""
    values = [{"id": n + 2, "scaledefault": int(n == 0), "proficient": 1} for n in range(len(passes))]
    return [",".join([NOT_YET, *passes]), json.dumps([{"scaleid": "1"}, *values], separators=(",", ":"))]


def read_text(text: str) -> Reading:
    lines, separators = delimited.split_lines(text)
    return _read([partial(delimited.records, lines, separator) for separator in separators])


def read_workbook(data: bytes) -> Reading:
    from core.tables import workbook

    return _read([partial(workbook.records, sheet) for sheet in workbook.sheets(data).values()])


def _read(readings: list[Callable[[], Records]]) -> Reading:
    header, records = _find_table(readings)
    named = len(header) - next(n for n, cell in enumerate(reversed(header)) if cell)
    flag = IS_FRAMEWORK[14 if named >= 13 else 12]
    heads, rows, broken = [], [], []
    for number, cells, fault in records:
        cells += [""] * (len(HEADER) - len(cells))
        if cells[:FORMAT] == header[:FORMAT]:
            continue
        if fault or any(cells[len(header) :]):
            reason = (
                fault or "This row has more cells than the header. Put quotes around text with separators."
            )
            broken.append(Rejection(number, "", cells[0][:80], reason))
        elif cells[flag].lower() in YES:
            heads.append(Row(number, _node(cells, is_framework=True)))
        else:
            rows.append(Row(number, _node(cells)))
    if len(heads) != 1:
        found = f"rows {heads[0].number} and {heads[1].number} both have" if heads else "none has"
        hint = " The columns must stand in Moodle's order, from “Parent ID number” to “Taxonomy”."
        if broken:
            hint = f" Row {broken[0].row} cannot be read: {broken[0].reason}"
        raise Refused(
            f"One row must name the framework, with 1 under “{header[flag][:60]}”, but {found} it.{hint}"
        )
    head = heads[0].node
    reading = assemble(
        Outline(head.text, head.description, ident=head.code),
        _with_parents(rows, head),
        id_column=header[ID],
        parent_column=header[PARENT],
    )
    reading.rejected += broken
    return reading


def _find_table(readings: list[Callable[[], Records]]) -> tuple[list[str], list[Record]]:
    """The header and the rows under it, without any empty columns on their left."""
    # No other row fills the first 12 cells. Prose cut at a wrong separator may, but only further down.
    found = []
    for reading in readings:
        records = reading()
        for number, cells, _ in islice(records, HEADER_SEARCH_ROWS):
            header = list(dropwhile(lambda cell: not cell, cells))
            if len(header) >= 12 and all(header[:12]):
                found.append((number, header, len(cells) - len(header), records))
                break
    if not found:
        raise Refused(
            "The file is neither a Moodle competency framework (a CSV with a header of 14 columns, "
            "from “Parent ID number” to “Taxonomy”) nor CASE JSON."
        )
    _, header, left, records = min(found, key=lambda candidate: candidate[0])
    rows = list(islice(records, MAX_NODES + 2))
    check_count(len(rows) - 1)
    return header, [row if row.fault else row._replace(cells=row.cells[left:]) for row in rows]


def _node(cells: list[str], *, is_framework: bool = False) -> Node:
    """Its parent is still the file's ID, which `ident` holds for each row."""
    marked = {name: one_line(unescape(value)) for name, value in MARKED.findall(cells[DESCRIPTION])}
    html = MARKED.sub("", cells[DESCRIPTION])
    description = paragraphs(html) if cells[FORMAT] in PLAIN_FORMATS else to_text(html)
    code, text = marked.get("code") or _code_for(cells[ID]), one_line(cells[SHORT_NAME])
    if "statement" in marked:
        text = marked["statement"]
    elif not is_framework:
        text, description = _statement(text, code, description)
    return Node(code, text, description, one_line(cells[PARENT]), _levels(cells[SCALE]), one_line(cells[ID]))


def _with_parents(rows: list[Row], head: Node) -> list[Row]:
    codes: dict[str | None, str | None] = {head.ident: None}
    codes |= {node.ident: node.code for _, node in rows}
    codes[""] = None
    return [
        Row(number, replace(node, parent=codes.get(node.parent, node.parent), ident=""))
        for number, node in rows
    ]


def _statement(short: str, code: str, description: str) -> tuple[str, str]:
    """The statement and the rest of the description."""
    if re.search(r"</\w+>|&(?:amp|nbsp|quot|#\d+);", short):
        short = one_line(to_text(short))
    first, _, rest = description.partition("\n")
    whole, stem = one_line(description), short.rstrip(".… ")
    if not description:
        return short, ""
    if not short or first == short:
        return first, rest
    if (len(short) >= LONGEST - 5 or short.endswith(("...", "…"))) and whole.startswith(stem):
        return (first, rest) if first.startswith(stem) else (whole, "")
    if _is_code(short) or (short == code and " " not in short and not short.isalpha()):
        # The label stays, since people know the competence by it, unless it is the code anyway.
        return (first if short == code else f"{short}: {first}"), rest
    return short, description


def _is_code(short: str) -> bool:
    """Such as A1 (ii), 3.2.1 or DR-AT-2, but not Level 1 or SQL."""
    parts = re.findall(r"[^\W_]+", short)
    has_digit = any(character.isdigit() for character in short)
    return len(short) <= 24 and has_digit and all(CODE_PART.fullmatch(part) for part in parts)


def _levels(scale: str) -> tuple[int, ...]:
    """From a scale that `write` made. Other scales grade one level; they do not define several."""
    first, *values = (value.strip() for value in scale.split(","))
    levels = [re.fullmatch(r"Level (\d\d?)", value) for value in values]
    return tuple(int(level[1]) for level in levels if level) if first == NOT_YET and all(levels) else ()
