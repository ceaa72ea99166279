"""Finding one person's names and addresses in text, and not their colleagues'."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Any

ERASED = "[erased]"
# Also as in a file's name, or in "Lind, Maya".
GAP = r"[\s_.,+\-]*"
START, END = r"(?<![^\W_])", r"(?![^\W_])"
NEVER = "(?!)"
ACCENT = re.compile(r"[\u0300-\u036f]")


def folded(text: str) -> str:
    """Without case and accents."""
    if text.isascii():
        return text.lower()
    return ACCENT.sub("", unicodedata.normalize("NFKD", text.casefold().replace("ı", "i")))


def words_of(name: str) -> list[str]:
    return [word for word in re.split(r"[\s_.,+\-]+", name) if word]


def _spellings(name: str) -> set[str]:
    plain = ACCENT.sub("", unicodedata.normalize("NFD", name))
    forms = {name, plain, *(unicodedata.normalize(form, name) for form in ("NFC", "NFD"))}
    return forms | {form.replace("'", "’") for form in forms} | {form.replace("’", "'") for form in forms}


def _name_patterns(name: str) -> set[str]:
    patterns = set()
    for words in map(words_of, _spellings(name)):
        orders = [words[turn:] + words[:turn] for turn in range(len(words))]
        if len(words) > 2:
            orders.append([words[0], words[-1]])
        # Scripts without spaces have no edge of a word to look for.
        spaced = not any(unicodedata.east_asian_width(letter) == "W" for letter in name)
        start, end = (START, END) if spaced else ("", "")
        patterns |= {start + GAP.join(map(re.escape, order)) + end for order in orders}
    return patterns


def _address_pattern(address: str) -> str:
    return START + re.escape(address) + END


def _any_of(patterns: Iterable[str]) -> str:
    return "|".join(sorted(patterns, key=len, reverse=True)) or NEVER


class Mentions:
    """`others` are colleagues' names and addresses: "Ann Lee-Smith" stays when Ann Lee is erased."""

    def __init__(self, names: Iterable[str], addresses: Iterable[str], others: Iterable[str] = ()) -> None:
        names, addresses = [name for name in names if words_of(name)], list(addresses)
        # A name of one word may be a common word too, so its case counts.
        patterns = {
            pattern if len(words_of(name)) > 1 else f"(?-i:{pattern})"
            for name in names
            for pattern in _name_patterns(name)
        }
        self._own = re.compile(_any_of(patterns | set(map(_address_pattern, addresses))), re.IGNORECASE)
        longer = (other for other in others if self._own.search(other) and not self.is_exactly(other))
        kept = _any_of(map(_address_pattern, longer))
        self._pattern = re.compile(f"(?P<kept>{kept})|{self._own.pattern}", re.IGNORECASE)
        ends = [words_of(folded(form)) for name in names for form in _spellings(name)]
        self._clues = {(words[0], words[-1]) for words in ends if words}
        self._clues |= {(folded(address), "") for address in addresses}

    def is_exactly(self, text: str) -> bool:
        return bool(self._own.fullmatch(text))

    def may_be_in(self, text: str) -> bool:
        """Quick and generous: the parts of a name count even apart, as in two cells of a table."""
        text = folded(text)
        return any(first in text and last in text for first, last in self._clues)

    def redact(self, value: Any) -> Any:
        """Text, or JSON with text in it."""
        if isinstance(value, str):
            return self._pattern.sub(lambda found: found["kept"] or ERASED, value)
        if isinstance(value, list):
            return [self.redact(part) for part in value]
        if isinstance(value, dict):
            return {self.redact(key): self.redact(part) for key, part in value.items()}
        return value
