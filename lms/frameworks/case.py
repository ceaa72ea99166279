"""1EdTech CASE packages. Versions 1.0 and 1.1 are read; 1.0, which both accept, is written."""

import datetime as dt
import json
import math
import re
from collections import Counter
from dataclasses import replace
from typing import Any

from core.errors import Refused
from core.tables import Rejection
from lms.frameworks.outline import MAX_CODE_LENGTH, Node, Outline, as_uuid, check_count, one_line, paragraphs
from lms.frameworks.reading import Reading, Row, assemble

MAX_NESTING = 50
MAX_VALUES = 5_000_000
# CASE has no levels, so they travel as keywords.
LEVEL_KEYWORD = "Nextrung level "
Json = dict[str, Any]


def write(outline: Outline) -> bytes:
    changed = {"lastChangeDateTime": dt.datetime.now(dt.UTC).isoformat(timespec="seconds")}
    document = _link(as_uuid(outline.ident or outline.name), outline.name)
    links: dict[str | None, Json] = {None: document}
    sequence: Counter[str | None] = Counter()
    items, associations = [], []
    for node, _ in outline.walk():
        link = _link(node.ident or as_uuid(f"{document['identifier']}/{node.code}"), node.code)
        links[node.code] = link
        sequence[node.parent] += 1
        optional = {
            "notes": node.description,
            "conceptKeywords": [f"{LEVEL_KEYWORD}{n}" for n in node.levels if node.levels != (1,)],
        }
        items.append(
            _identity(link["identifier"])
            | {"fullStatement": node.text, "humanCodingScheme": node.code, **changed}
            | {name: value for name, value in optional.items() if value}
        )
        associations.append(
            _identity(as_uuid(f"{link['identifier']}/isChildOf"))
            | {"associationType": "isChildOf", "sequenceNumber": sequence[node.parent], **changed}
            | {"originNodeURI": link, "destinationNodeURI": links[node.parent]}
        )
    described = {"description": outline.description} if outline.description else {}
    package = {
        "CFDocument": document | {"creator": "Nextrung", **described, **changed},
        "CFItems": items,
        "CFAssociations": associations,
    }
    return f"{json.dumps(package, ensure_ascii=False, indent=1)}\n".encode()


def _identity(identifier: str) -> Json:
    return {"identifier": identifier, "uri": f"urn:uuid:{identifier}"}


def _link(identifier: str, title: str) -> Json:
    return _identity(identifier) | {"title": title}


def read_text(text: str) -> Reading:
    """A row is an item's place in CFItems, from 1."""
    package = _parse(text)
    document, items = package["CFDocument"], _objects(package, "CFItems")
    check_count(len(items))
    ident = _key(document)
    head = Outline(
        one_line(_text(document, "title")), _text(document, "description"), ident=ident and as_uuid(ident)
    )
    codes = _codes(items)
    places, several = _places(_objects(package, "CFAssociations"), codes, ident)
    rows, order = [], {}
    for number, item in enumerate(items, start=1):
        key = _key(item)
        parent, order[number] = places.get(key, (None, math.inf))
        rows.append(Row(number, replace(_node(item, codes.get(key, "")), parent=parent)))
    rows.sort(key=lambda row: order[row.number])
    reading = assemble(head, rows, id_column="identifier", parent_column="isChildOf")
    reason = "It has several parents. It stands below the first."
    reading.flags = [
        Rejection(number, "isChildOf", codes[_key(item)], reason)
        for number, item in enumerate(items, start=1)
        if _key(item) in several
    ]
    if reading.rejected or reading.repeats or reading.flags:
        reading.remarks.append("Rows are counted along CFItems, from 1.")
    return reading


def _parse(text: str) -> Json:
    too_deep = Refused(f"The JSON is nested deeper than the limit of {MAX_NESTING} levels.")
    # Parsed, a value takes up to 30 times the memory of its text. Commas inside text count too.
    if sum(map(text.count, ",[{")) > MAX_VALUES:
        raise Refused(f"The JSON holds more than the limit of {MAX_VALUES:,} values.")
    try:
        package = json.loads(text, strict=False)
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        raise Refused(f"The file is not valid JSON: {error}.") from None
    layer = [package]
    for _ in range(MAX_NESTING):
        groups = (each.values() if isinstance(each, dict) else each for each in layer)
        layer = [inner for group in groups for inner in group if isinstance(inner, dict | list)]
    if layer:
        raise too_deep
    if not (isinstance(package, dict) and isinstance(package.get("CFDocument"), dict)):
        raise Refused("The JSON is not a CASE package: it has no CFDocument.")
    return package


def _objects(package: Json, name: str) -> list[Json]:
    found = package.get(name) or []
    if not isinstance(found, list):
        raise Refused(f"{name} must be a list.")
    return [each if isinstance(each, dict) else {} for each in found]


def _text(thing: Json, name: str) -> str:
    value = thing.get(name)
    return str(value) if isinstance(value, str) or type(value) in (int, float) else ""


def _key(thing: Any) -> str:
    """The identifier of an object or a link. Early files link by a bare URI, which ends in it."""
    link = thing if isinstance(thing, dict) else {"uri": thing}
    return one_line(_text(link, "identifier") or re.split("[/:]", _text(link, "uri"))[-1]).lower()


def _codes(items: list[Json]) -> dict[str, str]:
    """By identifier: the item's own code if no other item has it, or else one made of its identifier."""
    given = {key: one_line(_text(item, "humanCodingScheme")) for item in items if (key := _key(item))}
    uses = Counter(given.values())
    usable = {
        key: code for key, code in given.items() if uses[code] == 1 and 0 < len(code) <= MAX_CODE_LENGTH
    }
    made = {
        key: f"{code[:200]} {as_uuid(key)[:8]}".strip() for key, code in given.items() if key not in usable
    }
    uses.update(made.values())
    return usable | {key: code if uses[code] == 1 else as_uuid(key) for key, code in made.items()}


def _places(
    associations: list[Json], codes: dict[str, str], document: str
) -> tuple[dict[str, tuple[str | None, float]], set[str]]:
    """Each item's parent and sequence number, and the items that have several parents in the package."""
    parents: dict[str, dict[str, float]] = {}
    for association in associations:
        child, parent = _key(association.get("originNodeURI")), _key(association.get("destinationNodeURI"))
        kind = _text(association, "associationType").replace(" ", "").lower()
        if kind == "ischildof" and child in codes:
            number = _text(association, "sequenceNumber").strip()
            place = float(number) if re.fullmatch(r"-?\d+(\.\d+)?", number) else math.inf
            parents.setdefault(child, {}).setdefault(parent, place)
    places, several = {}, set()
    for child, named in parents.items():
        inside = [key for key in named if key in codes] or [key for key in named if key == document]
        first = next(iter(inside or named))
        places[child] = (codes.get(first, None if first == document else first or "?"), named[first])
        if inside[1:]:
            several.add(child)
    return places, several


def _node(item: Json, code: str) -> Node:
    text, short = one_line(_text(item, "fullStatement")), one_line(_text(item, "abbreviatedStatement"))
    description = paragraphs(_text(item, "notes")) or (short if text and short != text else "")
    levels = re.findall(rf"'{LEVEL_KEYWORD}(\d\d?)'", str(item.get("conceptKeywords")))
    return Node(code, text or short, description, None, tuple(map(int, levels)), as_uuid(_key(item)))
