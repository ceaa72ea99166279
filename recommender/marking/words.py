"""Titles and descriptions as words."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path

DATA = Path(__file__).parent / "data"

# "C++", "C#", "Security+" and ".NET" are words; other punctuation divides them.
WORD = re.compile(r"(?:\.(?=net\b))?[^\W_]+(?:\+\+|[+#](?!\w))?", re.IGNORECASE)
APOSTROPHE_S = re.compile(r"['’]s\b", re.IGNORECASE)


def split(text: str) -> list[str]:
    return WORD.findall(APOSTROPHE_S.sub("", text))


def lower(text: str) -> list[str]:
    return split(text.lower())


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    """Enough to make one word of "Test", "tests" and "testing", or of "organise" and "organize"."""
    word = word.lower()
    if len(word) > 3 and word.endswith("s") and not word.endswith("ss"):
        word = word[:-1]
    for ending in ("ing", "ed", "ie", "e", "y"):
        if word.endswith(ending) and len(word) - len(ending) >= 3:
            word = word.removesuffix(ending)
            break
    return word.replace("iz", "is").replace("yz", "ys").replace("ll", "l")


def is_plain(word: str) -> bool:
    """Whether it is everyday English rather than a name."""
    return stem(word) in _plain_stems()


@cache
def _plain_stems() -> frozenset[str]:
    return frozenset((DATA / "plain_words.txt").read_text(encoding="utf-8").split())


def sections(path: Path) -> Iterator[tuple[str, str]]:
    """Each line of a data file, with the [heading] above it."""
    heading = ""
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            heading = line.strip("[]")
        elif line and not line.startswith("#"):
            yield heading, line
