"""What the words of a listing say, before any model is asked."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from recommender.marking import words
from recommender.marking.inputs import MAX_DESCRIPTION, MAX_TITLE, Listing
from recommender.marking.vocabulary import Mention, Vocabulary

OVERVIEW = re.compile(
    r"big picture|what['’]?s new|what is|what are|new features|first look|overview|executive briefing"
    r"|\bpreview\b|at a glance|demystified|play by play|keynote|webinar|podcast|conference|\blive 20\d\d"
    r"|careers in|career (?:kickstart|paths?|strateg)"
    r"|tips (?:and|&) tricks|for non[- ]tech|watch this first|introducing",
    re.IGNORECASE,
)
EXAM_PRACTICE = re.compile(
    r"\bexams?\b|practice (?:tests?|questions)|mock tests?|interview|\bcram\b|\bprep\b"
    r"|prepar\w+ for .*certification|certification prep",
    re.IGNORECASE,
)
LATER_PART = re.compile(
    r"\b(?:part|pt|volume|vol|module|chapter|episode|week|unit)\.? ?"
    r"(?:[2-9]|1\d|two|three|four|ii+|iv|[b-d])\b"
    r"|\((?:[2-9]|1\d) of \d+\)|\b(?:ii|iii)\s*(?:$|:)|capstone|\bproject for\b",
    re.IGNORECASE,
)
# A certificate's exam number: the object is one slice of its syllabus.
EXAM_NUMBER = re.compile(r"\b(?:\d{2,3}|[A-Z]{2}\d?|1Z0)-\d{3}\b")
OTHER_LANGUAGE = re.compile(
    r"\b(?:de|del|des|du|la|las|los|el|le|les|et|en|em|para|con"
    r"|und|für|mit|der|een|voor|dan|untuk|desde|da)\b"
    r"|\((?:DE|PT|ES|FR|JP)\)"
    r"|(?i:\b(?:deutsch|español|in (?:hindi|urdu|arabic|spanish|french|german|tamil))\b)"
    r"|[À-ÖØ-öø-ɏͰ-ۿऀ-๿぀-힯¿](?![®™²])"
)
DEPTHS = (
    (2, re.compile(r"intermediate|beyond the basics|building on|beginner to|to advanced", re.IGNORECASE)),
    (3, re.compile(r"advanced|\bexperts?\b|in[- ]depth|deep dive|internals", re.IGNORECASE)),
    (
        1,
        re.compile(
            r"beginn|introduct|\bintro\b|get(?:ting)? started|basics?\b|\b101\b|your first|from scratch"
            r"|crash course|novice|elementary|entry",
            re.IGNORECASE,
        ),
    ),
)


FOUNDATIONS = re.compile(
    r"introduct|basics|concepts|fundamental|essential|foundation|principles|^learn", re.IGNORECASE
)
# A title that opens with a claim to the whole subject goes on, after a colon or dash, only to advertise.
WHOLE_SUBJECT = re.compile(
    r"[^:|–]*?(?:complete|bootcamp|masterclass|ultimate|comprehensive"
    r"|beginners|from scratch|crash course|\b101\b)"
    r"[^:|–]*?(?=[:|–]| - )",
    re.IGNORECASE,
)
NEUTRAL_STEMS = frozenset(map(words.stem, ("management", "building", "creating")))


class Subject(NamedTuple):
    """A section of data/subjects.txt, as stems."""

    naming: frozenset[str]
    all: frozenset[str]


@dataclass(frozen=True)
class Reading:
    listing: Listing
    title_words: list[str]
    headline: int  # how many of them state the subject
    in_title: list[Mention]
    in_body: list[Mention]  # the description and the provider's skills
    telling_words: list[str]  # of the title: no technology, version or word of any first course

    @property
    def title(self) -> str:
        return self.listing.title[:MAX_TITLE]

    def stray_words(self, code: str) -> list[str]:
        """The title's words that a broad course on the competence would not have."""
        expected = subjects()[code].all | subjects()["any"].all
        return [word for word in self.telling_words if words.stem(word) not in expected]

    def topic_words(self, *codes: str) -> list[str]:
        """The title's words that go beyond naming technologies and these competences."""
        naming = NEUTRAL_STEMS.union(*(subjects()[code].naming for code in codes))
        return [word for word in self.telling_words if words.stem(word) not in naming]

    def names(self, code: str) -> bool:
        """Whether the title names the competence, or a technology that belongs to it."""
        return not subjects()[code].naming.isdisjoint(map(words.stem, self.title_words)) or any(
            code in each.technology.competences[:1] for each in self.in_title
        )

    @property
    def names_unknown_product(self) -> bool:
        known = {word for each in self.in_title for word in self.title_words[each.start : each.end]}
        return not all(word in known or words.is_plain(word) for word in self.telling_words)

    @property
    def is_overview(self) -> bool:
        return bool(OVERVIEW.search(self.title) or EXAM_PRACTICE.search(self.title))

    @property
    def is_later_part(self) -> bool:
        return bool(LATER_PART.search(self.title))

    @property
    def is_exam_slice(self) -> bool:
        return bool(EXAM_NUMBER.search(self.title))

    @property
    def is_english(self) -> bool:
        if OTHER_LANGUAGE.search(self.title):
            return False
        found = Counter(OTHER_LANGUAGE.findall(self.listing.description[:300]))
        return found.total() < 4

    @property
    def is_for_certificate(self) -> bool:
        return "certifi" in self.title.lower()

    @property
    def says_basic(self) -> bool:
        return bool(FOUNDATIONS.search(self.title))

    @property
    def stated_depth(self) -> int | None:
        """1, 2 or 3 for basic, intermediate or advanced, where the title or else the provider says so."""
        stated = (
            depth
            for text in (self.title, self.listing.difficulty)
            for depth, cue in DEPTHS
            if cue.search(text)
        )
        return next(stated, None)


def read(listing: Listing, vocabulary: Vocabulary) -> Reading:
    title_words = words.split(listing.title[:MAX_TITLE])
    in_title = vocabulary.find(title_words)
    in_body = vocabulary.find(words.split(listing.description[:MAX_DESCRIPTION]))
    for skill in dict.fromkeys(listing.skills):
        in_body += vocabulary.find(words.split(skill))
    # Part of a setting, such as "VLANs" or "mocking", is a topic like any other.
    names = [each for each in in_title if not (each.partial and each.technology.is_setting)]
    named = {at for mention in names for at in range(mention.start, mention.end)}
    if EXAM_NUMBER.search(listing.title[:MAX_TITLE]):  # its acronyms name the certificate
        after_for = title_words.index("for") if "for" in title_words else len(title_words)
        named |= {at for at, word in enumerate(title_words) if at > after_for and word.isupper()}
    claim = WHOLE_SUBJECT.match(listing.title[:MAX_TITLE])
    headline = len(words.split(claim[0])) if claim else len(title_words)
    telling_words = [
        word
        for at, word in enumerate(title_words[:headline])
        if at not in named and not _is_version(word) and words.stem(word) not in subjects()["first"].all
    ]
    return Reading(listing, title_words, headline, in_title, in_body, telling_words)


def _is_version(word: str) -> bool:
    return word.lstrip("vVrR")[:1].isdigit()


@cache
def subjects() -> dict[str, Subject]:
    found: dict[str, Subject] = {}
    for code, line in words.sections(words.DATA / "subjects.txt"):
        stems = frozenset(map(words.stem, line.split()))
        found[code] = (
            Subject(found[code].naming, found[code].all | stems) if code in found else Subject(stems, stems)
        )
    return found
