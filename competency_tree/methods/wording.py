"""The verbs and nouns of each statement, found by spaCy."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from rapidfuzz import process
from rapidfuzz.distance import OSA
from spacy.lang.en.stop_words import STOP_WORDS
from spacy.tokens import Doc, Token

from competency_tree.methods.bloom import BLOOM_VERBS, bloom_level
from competency_tree.methods.results import Description
from core.language import english_parser, in_vocabulary

SUBJECT = "They can "
EXCLUDING = {"without", "except", "excluding", "not", "no", "n't", "never"}
WORD = re.compile(r"[^\W\d_]+")
KEY_NOUNS = 5
PARSED_CHARACTERS = 400  # the rest of a longer statement is detail
# Words that open a statement without being the verb of a command.
NOT_A_COMMAND = re.compile(r"\w+ing$|\w+[^su]s$|\w+(ion|ity|ics|ical|ogy|ness|ance|ence|ship)$")


@dataclass(frozen=True)
class Wording:
    verbs: tuple[str, ...] = ()  # lemmas in lower case, in the statement's order
    nouns: tuple[str, ...] = ()
    modifiers: tuple[str, ...] = ()  # adjectives
    tags: tuple[str, ...] = ()  # a Penn Treebank tag for each token


def words_of(text: str) -> list[str]:
    return WORD.findall(text.lower())


def is_english(texts: Sequence[str]) -> bool:
    sample = texts[:: len(texts) // 200 + 1]
    words = [word for text in sample for word in words_of(text)]
    long_words = [word for word in words if len(word) > 3]
    if sum(word.isascii() for word in words) < len(words) / 2:
        return False
    if len(words) < 1.5 * len(sample):  # bare labels, often names of products, say nothing of the language
        return True
    # Jargon and misspellings are unknown words too, but they come with "the", "and" and "of".
    common = sum(word in STOP_WORDS for word in words if len(word) > 2 or word in ("of", "to"))
    return (
        len(long_words) < 5
        or common > len(words) / 12
        or sum(in_vocabulary(long_words)) > len(long_words) / 2
    )


def parse(texts: Sequence[str], bloom_verbs: Mapping[str, int] = BLOOM_VERBS) -> Iterator[Wording]:
    sentences = [_as_sentence(text, bloom_verbs) for text in texts]
    docs = english_parser().pipe((sentence for sentence, _ in sentences), batch_size=32)
    for doc, (_, added) in zip(docs, sentences, strict=True):
        yield _wording(doc, added, bloom_verbs)


def unparsed(texts: Sequence[str], bloom_verbs: Mapping[str, int] = BLOOM_VERBS) -> Iterator[Wording]:
    """For other languages: the verbs that a teacher has listed, and the longer words in place of nouns."""
    for words in map(words_of, texts):
        verbs = tuple(word for word in words if word in bloom_verbs)
        yield Wording(verbs, nouns=tuple(word for word in words if len(word) > 4 and word not in verbs))


def descriptions(wordings: Sequence[Wording], bloom_verbs: Mapping[str, int]) -> tuple[Description, ...]:
    """A statement's key nouns are those that are rarest in the list."""
    uses = Counter(noun for wording in wordings for noun in set(wording.nouns))
    described = []
    for wording in wordings:
        nouns = list(dict.fromkeys(wording.nouns))
        rarest = sorted(nouns, key=uses.__getitem__)[:KEY_NOUNS]
        key_nouns = tuple(noun for noun in nouns if noun in rarest)
        described.append(Description(bloom_level(wording.verbs, bloom_verbs), key_nouns))
    return tuple(described)


def _as_sentence(text: str, bloom_verbs: Mapping[str, int]) -> tuple[str, int]:
    """What to parse, and how many tokens were put before it: spaCy takes a bare command for a noun phrase."""
    text = " ".join(text.split())[:PARSED_CHARACTERS]
    if text.isupper() or all(word[0].isupper() for word in WORD.findall(text) if len(word) > 4):
        text = text.lower()  # or every word of a title would be a name
    first, _, rest = text.partition(" ")
    first = first.lower()
    if len(first) > 5 and first.isalpha() and first not in bloom_verbs and not in_vocabulary([first])[0]:
        near = process.extractOne(first, list(bloom_verbs), scorer=OSA.distance, score_cutoff=1)
        first = near[0] if near and not NOT_A_COMMAND.match(first) else first
    if first in bloom_verbs or (rest and first not in STOP_WORDS | {"i"} and not NOT_A_COMMAND.match(first)):
        return f"{SUBJECT}{first} {rest}".strip(), len(SUBJECT.split())
    return text, 0


def _wording(doc: Doc, added: int, bloom_verbs: Mapping[str, int]) -> Wording:
    tokens = list(doc[added:])
    excluded = {token.i for word in tokens if word.lower_ in EXCLUDING for token in _scope(word)}
    kept = [token for token in tokens if token.i not in excluded and token.is_alpha]

    def is_verb(token: Token) -> bool:
        opens_command = token.i == added and token.lower_ in bloom_verbs
        return opens_command or (token.pos_ == "VERB" and token.dep_ != "amod")

    def lemmas(*parts: str) -> tuple[str, ...]:
        return tuple(t.lemma_.lower() for t in kept if t.pos_ in parts and not is_verb(t) and not t.is_stop)

    return Wording(
        verbs=tuple(t.lower_ if t.lower_ in bloom_verbs else t.lemma_.lower() for t in kept if is_verb(t)),
        nouns=lemmas("NOUN", "PROPN"),
        modifiers=lemmas("ADJ", "VERB"),
        tags=tuple(token.tag_ for token in tokens),
    )


def _scope(word: Token) -> list[Token]:
    """The phrase that "without" or "not" takes out of the statement."""
    head = word if word.dep_ == "prep" else word.head
    return [token for token in head.subtree if token.i >= word.i]
