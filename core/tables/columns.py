"""Which column of a file holds which field."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from core.errors import Refused

WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])|[\W_]+")
BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
MAX_HEADER_LENGTH = 100


@dataclass(frozen=True)
class Field:
    """Something that a column can hold.

    `synonyms` are other headers for it, comma-separated, the most telling first. `extras` are words that
    a header may add without changing its meaning, such as "course" in "Course title".
    """

    name: str
    synonyms: str = ""
    extras: str = ""

    @cached_property
    def _ranks(self) -> dict[str, int]:
        keys = [key(name) for name in (self.name, *self.synonyms.split(","))]
        return {name: keys.index(name) for name in keys if name}

    @cached_property
    def _padded(self) -> re.Pattern[str]:
        extras = "|".join(self.extras.split()) or "(?!)"
        return re.compile(f"(?:{extras}){{0,3}}?({'|'.join(self._ranks)})(?:{extras}){{0,4}}")

    def rank(self, header: str) -> tuple[int, int] | None:
        """How well a header names this field: lower is better, None is not at all."""
        if len(header) > MAX_HEADER_LENGTH:
            return None
        if key(header) in self._ranks:
            return self._ranks[key(header)], 0
        match = self._padded.fullmatch(_key_outside_brackets(header))
        return (self._ranks[match[1]], 1) if match else None


def words(header: str) -> list[str]:
    """`DurationInSeconds` gives duration, in, seconds."""
    return [word.casefold() for word in WORD_BREAK.split(unicodedata.normalize("NFKC", header)) if word]


@lru_cache(maxsize=4096)
def key(header: str) -> str:
    return "".join(words(header))


@lru_cache(maxsize=4096)
def _key_outside_brackets(header: str) -> str:
    return key(BRACKETS.sub(" ", unicodedata.normalize("NFKC", header)))


def match_columns(
    header: Sequence[str], fields: Sequence[Field], chosen: Mapping[str, str] | None = None
) -> dict[str, int]:
    """Each field's column. `chosen` is the user's word: field name to header, or to "" for none."""
    chosen = chosen or {}
    columns = {name: _find(header, wanted) for name, wanted in chosen.items() if wanted}
    candidates = sorted(
        (rank, order, index, field.name)
        for order, field in enumerate(fields)
        for index, text in enumerate(header)
        if text and (rank := field.rank(text))
    )
    for _, _, index, name in candidates:
        if name not in columns and name not in chosen and index not in columns.values():
            columns[name] = index
    return columns


def _find(header: Sequence[str], wanted: str) -> int:
    if wanted in header:
        return header.index(wanted)
    for index, text in enumerate(header):
        if key(text) == key(wanted):
            return index
    raise Refused(f"The file has no column “{wanted}”. Its columns are: {', '.join(header)}.")
