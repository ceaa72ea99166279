"""Which current offers answer a request."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from threading import Lock
from typing import Any

import numpy as np

from core.searching import MAX_SEARCH_WORDS
from lms.models import CATALOGUE, LearningObject, Mark, TagMark, name_key
from recommender.finding import api
from recommender.plans.people import main_language
from recommender.ranking.utility import Indices

# "C", "C#" and "C++" are three words.
WORD = re.compile(r"\w+[#+]*")

_indexing = Lock()


@dataclass(frozen=True)
class Wish:
    words: str = ""
    rung: tuple[int, int] | None = None  # competence, level
    tag: int | None = None
    most_minutes: float | None = None
    most_price: float | None = None
    language: str = ""
    unread_languages: Collection[str] = ()


def matching(wish: Wish, now: Mapping[str, str]) -> api.Selection:
    """An unknown duration or price passes no limit."""
    offers = api.offers(now)
    chosen = offers.current.copy()
    for pks in _required(wish, now.get(CATALOGUE, "")):
        chosen &= offers.mask(pks)
    if wish.most_minutes is not None:
        chosen &= offers.minutes <= wish.most_minutes
    if wish.most_price is not None:
        chosen &= offers.price <= wish.most_price
    unread = set(map(main_language, wish.unread_languages)) - {""}
    wanted = [code == wish.language if wish.language else code not in unread for code in offers.languages]
    found = offers.pks[chosen & np.array(wanted, dtype=bool)[offers.language]]
    # Whoever asks for "Java" wants to learn it, and a short talk that mentions it would win on time alone.
    return api.Selection(found, first=_teaching(tag__key=name_key(wish.words)) if wish.words else [])


def _teaching(**tag: object) -> list[int]:
    return list(TagMark.objects.filter(taught=True, **tag).values_list("learning_object", flat=True))


def _required(wish: Wish, stamp: str) -> Iterator[list[int] | Indices]:
    if wish.rung:
        marks = Mark.objects.filter(competence=wish.rung[0], level=wish.rung[1])
        yield list(marks.values_list("learning_object", flat=True))
    if wish.tag:
        yield _teaching(tag=wish.tag)
    if wish.words:
        with _indexing:
            index = _word_index(stamp)
        # Text without a word in it stands for itself, and matches nothing.
        for word in _words(wish.words)[:MAX_SEARCH_WORDS] or [wish.words]:
            found = [index[spelling] for spelling in _spellings(word, index)]
            yield np.concatenate(found) if found else []


def _spellings(word: str, known: Collection[str]) -> list[str]:
    """Whole words come first, so that "Java" does not find "JavaScript". Failing that, a part will do."""
    stem = word.removesuffix("s")
    forms = {word, stem, f"{stem}s", f"{stem}ing"} if len(stem) > 3 else {word}
    return [form for form in forms if form in known] or [whole for whole in known if word in whole]


@lru_cache(maxsize=1)
def _word_index(stamp: str) -> dict[str, Indices]:
    texts: Iterator[tuple[Any, ...]] = chain(
        LearningObject.objects.order_by().values_list("pk", "title", "skills"),
        TagMark.objects.filter(taught=True).values_list("learning_object", "tag__name"),
    )
    index: dict[str, list[int]] = defaultdict(list)
    for pk, *parts in texts:
        for word in _words(" ".join(parts)):
            index[word].append(pk)
    return {word: np.array(pks, dtype=np.int64) for word, pks in index.items()}


def _words(text: str) -> list[str]:
    return WORD.findall(text.casefold())
