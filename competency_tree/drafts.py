"""Creating and editing drafts."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from competency_tree.forests import is_forest
from competency_tree.lists import StatementList
from competency_tree.lists.limits import check_count
from competency_tree.methods import BLOOM_LEVELS, MAX_CHARACTERS
from competency_tree.models import Draft
from competency_tree.nodes import Node, arranged, new_node, parents_of
from core import audit
from core.access import Actor, Role, ensure, require
from core.errors import Refused
from core.tables.cells import tidy
from lms.models.frameworks import validate_levels

MAX_CODE = 255
MAX_HINTS = 50


class Outdated(Refused):
    """The tree has changed since the version that the caller saw."""


class Unreadable(Refused):
    def __init__(self) -> None:
        super().__init__(_("The edit could not be read. Reload the page."))


def nodes_from(statements: StatementList) -> list[Node]:
    parents = statements.parents or [None] * len(statements.texts)
    return [
        new_node(f"c{at + 1}", text, None if parent is None else f"c{parent + 1}")
        for at, (text, parent) in enumerate(zip(statements.texts, parents, strict=True))
    ]


@transaction.atomic
def create(name: str, nodes: list[Node], *, by: Actor, **fields: Any) -> Draft:
    require(by, Role.TEACHER)
    check_count(len(nodes))
    draft = Draft.objects.create(owner_id=by.pk, name=name[:300], nodes=nodes, size=len(nodes), **fields)
    audit.record(by, "created", draft)
    return draft


def stored(pk: int, among: QuerySet[Draft]) -> Draft:
    if draft := among.filter(pk=pk).first():
        return draft
    raise Refused(_("This draft has been deleted."))


@contextmanager
def locked(pk: int, by: Actor, seen: int | None = None) -> Iterator[Draft]:
    """The stored draft, saved when the block ends. `seen` is the version that the caller started from."""
    with transaction.atomic():
        draft = stored(pk, Draft.objects.select_for_update())
        ensure(draft.editable_by(by))
        if seen is not None and seen != draft.version:
            raise Outdated(_("This tree has been changed in another tab. Look at it again first."))
        yield draft
        draft.size = len(draft.nodes)
        draft.save()


def save_edit(pk: int, order: Sequence[str], changed: Sequence[Any], *, by: Actor, seen: int) -> Draft:
    """`order` has the code of every node that stays, and `changed` the new and altered nodes.

    Single edits are not audited: a draft is private until it is published.
    """
    check_count(len(order))
    if not order:
        raise Refused(_("A tree needs at least one statement."))
    with locked(pk, by, seen) as draft:
        known = {node["code"]: node for node in [*draft.nodes, *map(_checked, changed)]}
        if len(set(order)) != len(order) or not known.keys() >= set(order):
            raise Refused(_("The edit names a statement twice, or one that is not in the tree."))
        draft.nodes = [known[code] for code in order]
        if not is_forest(parents_of(draft.nodes)):
            raise Refused(_("A statement cannot stand under itself or under one that is gone."))
        draft.version += 1
    return draft


def set_options(pk: int, *, by: Actor, name: str, method: str, bloom_verbs: dict[str, int]) -> None:
    with locked(pk, by) as draft:
        if name != draft.name and draft.is_published:
            draft.published_version = 0  # no version has this name yet
        draft.name, draft.method, draft.bloom_verbs = name, method, bloom_verbs


def choose(pk: int, number: int, *, by: Actor) -> Draft:
    with locked(pk, by) as draft:
        if not 0 <= number < len(draft.candidates):
            raise Refused(_("That tree is no longer on offer. Choose again."))
        arrange(draft, number)
    return draft


def arrange(draft: Draft, number: int) -> None:
    draft.nodes = arranged(draft.nodes, draft.candidates[number])
    draft.headings = draft.candidates[number]["headings"]
    draft.version += 1
    if number == 0:  # the one that the verdict speaks of
        draft.verdict["version"] = draft.version


def _checked(sent: Any) -> Node:
    match sent:
        case {
            "code": str(code),
            "text": str(text),
            "parent": str() | None as parent,
            "levels": levels,
            "pinned": bool(pinned),
            "doubtful": bool(doubtful),
            "alternatives": list(alternatives),
            "bloom": int() | None as bloom,
            "nouns": list(nouns),
        } if code and all(map(_is_short_text, [code, *nouns, *(each or "" for each in alternatives)])):
            text = tidy(text).replace("\n", " ")
        case _:
            raise Unreadable
    if not 0 < len(text) <= MAX_CHARACTERS:
        raise Refused(_("A statement has from 1 to %(most)s characters.") % {"most": f"{MAX_CHARACTERS:,}"})
    try:
        validate_levels(levels)
    except ValidationError as error:
        raise Refused(error.messages[0]) from None
    return Node(
        code=code,
        text=text,
        parent=parent,
        levels=levels,
        pinned=pinned,
        doubtful=doubtful,
        alternatives=alternatives[:MAX_HINTS],
        bloom=bloom if bloom in BLOOM_LEVELS else None,
        nouns=nouns[:MAX_HINTS],
    )


def _is_short_text(value: Any) -> bool:
    return isinstance(value, str) and len(value) <= MAX_CODE and value.isprintable()
