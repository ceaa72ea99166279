"""The technologies that marking knows, what each implies, and where a text names them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, lru_cache
from typing import NamedTuple

from recommender.marking import words

# What stands beside "Go", "R" or "Access" when it is a technology.
BEFORE = frozenset(words.lower("in with using to of and learn learning advanced mastering beginning"))
AFTER = frozenset(
    words.lower(
        "programming programmer programmers language developer developers development fundamentals basics "
        "essential essentials for and getting applications apps web code course"
    )
)
# What a tag may carry after a technology's name, besides a version.
TAG_ENDINGS = frozenset(words.lower("programming language framework development administration"))


class Kind(StrEnum):
    """Explained at the top of data/technologies.txt."""

    LANGUAGE = "language"
    PRODUCT = "product"
    COMPANION = "companion"
    FIELD = "field"
    TOPIC = "topic"


@dataclass(frozen=True)
class Technology:
    name: str
    kind: Kind
    competences: tuple[str, ...] = ()  # where a course about it usually belongs
    implies: tuple[str, ...] = ()

    @property
    def is_setting(self) -> bool:
        return self.kind in (Kind.FIELD, Kind.TOPIC)


class Spelling(NamedTuple):
    technology: Technology
    doubt: int = 0  # 1 and 2 for "?" and "??"
    partial: bool = False


class Mention(NamedTuple):
    technology: Technology
    start: int  # among the text's words
    end: int
    doubtful: bool
    partial: bool


class Vocabulary:
    def __init__(self, spellings: dict[tuple[str, ...], Spelling]) -> None:
        self.spellings = spellings
        self.technologies = {each.technology.name: each.technology for each in spellings.values()}
        self._longest = {key[0]: len(key) for key in sorted(spellings, key=len)}  # by first word

    def find(self, text_words: Sequence[str]) -> list[Mention]:
        """The longest name wins, so "React Native" is not "React"."""
        lowered = [word.lower() for word in text_words]
        mentions: list[Mention] = []
        for start, word in enumerate(lowered):
            if word not in self._longest or (mentions and start < mentions[-1].end):
                continue
            for end in range(min(start + self._longest[word], len(lowered)), start, -1):
                found = self.spellings.get(tuple(lowered[start:end]))
                if found and (not found.doubt or _is_name(text_words, start, found.doubt)):
                    mentions.append(Mention(found.technology, start, end, found.doubt > 0, found.partial))
                    break
        return mentions


@cache
def shipped() -> Vocabulary:
    return Vocabulary(dict(_spellings()))


def with_tags(tags: Iterable[str]) -> Vocabulary:
    """Our vocabulary, and those of a company's tags that it lacks."""
    own = {
        key: Spelling(technology_of(tag))
        for tag in sorted(tags)
        if (key := tuple(words.lower(tag))) and technology_of(tag).name not in shipped().technologies
    }
    return Vocabulary(shipped().spellings | own)


@lru_cache(maxsize=20_000)
def technology_of(tag: str) -> Technology:
    """What a tag stands for, however it is spelt: "golang", "Java 17", "React (web framework)"."""
    key = words.lower(re.sub(r"\(.*\)", "", tag))
    while key and tuple(key) not in shipped().spellings and (key[-1].isdigit() or key[-1] in TAG_ENDINGS):
        key.pop()
    if (found := shipped().spellings.get(tuple(key))) and not found.partial:
        return found.technology
    # A company's own tag. One in plain words, such as "Leadership", is foreign to nobody.
    tag_words = words.split(tag)
    kind = Kind.COMPANION if all(map(words.is_plain, tag_words)) else Kind.PRODUCT
    named = [mention.technology for mention in shipped().find(tag_words)]
    competences = named[0].competences if named else ()
    return Technology(tag, kind, competences, tuple(each.name for each in named))


@lru_cache(maxsize=20_000)
def implied_by(technology: Technology) -> frozenset[Technology]:
    """All that it implies, at any remove: Spring Boot gives Spring Framework and Java."""
    found: set[Technology] = set()
    waiting = list(technology.implies)
    while waiting:
        if (each := shipped().technologies[waiting.pop()]) not in found:
            found.add(each)
            waiting += each.implies
    return frozenset(found - {technology})


def _is_name(text_words: Sequence[str], at: int, doubt: int) -> bool:
    word = text_words[at]
    if not word[0].isupper():
        return False
    if doubt == 1:
        return True
    before = text_words[at - 1].lower() if at else ""
    after = text_words[at + 1].lower() if at + 1 < len(text_words) else ""
    if len(word) == 1:  # "R" and "C", but not "R&D", "Part C" or "C-Suite"
        return after in AFTER or (before in BEFORE and after not in ("d", "suite", "level"))
    if word.lower() == "go":  # but not "Go Beyond" or "Ready to Go"
        return (after in AFTER and before != "to") or (before in BEFORE - {"to"} and not after)
    return after.isdigit() or before == "microsoft"


def _spellings() -> Iterator[tuple[tuple[str, ...], Spelling]]:
    for heading, line in words.sections(words.DATA / "technologies.txt"):
        section, _, shared = heading.partition(">")
        kind, *competences = section.split()
        for entry in line.split("|"):
            spelt, _, implied = entry.partition(">")
            name, *aliases = _listed(spelt.replace("=", ","))
            implies = (*_listed(implied), *_listed(shared))
            technology = Technology(name.lstrip("?"), Kind(kind), tuple(competences), implies)
            for each in (name, *aliases):
                yield tuple(words.lower(each)), Spelling(technology, each.count("?"), "~" in each)


def _listed(text: str) -> list[str]:
    return [part.strip() for part in text.split(",") if part.strip()]
