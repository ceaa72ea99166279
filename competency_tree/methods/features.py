"""The numbers that the network sees. Most compare a statement with the rest of its list, which is
what carries over from one author's style to another's."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from zlib import crc32

import numpy as np

from competency_tree.methods.bloom import BLOOM_VERBS, bloom_level
from competency_tree.methods.wording import STOP_WORDS, Wording, words_of

KEPT_TOKENS = 48
RIDGE = 0.1
STEM = 5  # letters; crude, but the same in every language and blind to late misspellings
EXAMPLES = re.compile(r"e\.g|such as|for example|i\.e|includ", re.IGNORECASE)
UMBRELLA = re.compile(
    r"\b(various|variety|different|range|basic|general|fundamental|principle|concept|skill|knowledge|"
    r"understanding|effective|appropriate|other|following)",
    re.IGNORECASE,
)
OPENINGS = (("VB", "VBP"), ("VBG",), ("VBZ",), ("NN", "NNP", "JJ"), ("NNS", "NNPS"), ("DT", "PRP"), ("RB",))


@dataclass(frozen=True)
class Statement:
    """All that is known of a statement on its own."""

    text: str
    wording: Wording
    vector: np.ndarray  # length 1
    tokens: np.ndarray  # a vector of length 1 for each token
    grammar: np.ndarray
    terms: tuple[np.ndarray, ...]  # hashed sets: stems, letter groups, nouns, verbs, tag pairs
    words: tuple[str, ...]

    @property
    def key(self) -> str:
        """The same for repeats, whatever their case, spacing and closing mark."""
        return " ".join(self.text.casefold().split()).rstrip(".,;:")


@dataclass(frozen=True)
class Features:
    lines: np.ndarray  # statement, feature: for any language
    grammar: np.ndarray  # statement, feature: for English only
    vectors: np.ndarray  # statement, dimension
    pairs: np.ndarray  # child, parent, feature
    english: bool = True


def statement(text: str, wording: Wording, tokens: np.ndarray) -> Statement:
    words = words_of(text)
    content = [word for word in words if word not in STOP_WORDS][:KEPT_TOKENS]
    tags = ("", *wording.tags[:6])
    terms = (
        [word[:STEM].rstrip("s") for word in content],
        [f" {word} "[i : i + 4] for word in content for i in range(min(len(word) - 1, 40))],
        wording.nouns,
        wording.verbs,
        [f"{i}{tags[i]}{tags[i + 1]}" for i in range(len(tags) - 1)],
    )
    inner = tokens[1:-1][:KEPT_TOKENS] if len(tokens) > 2 else tokens
    return Statement(
        text=text,
        wording=wording,
        vector=_unit(tokens.mean(axis=0)),
        tokens=_unit(inner).astype(np.float16),
        grammar=_grammar(text, wording),
        terms=tuple(np.array([crc32(term.encode()) for term in kind], np.uint32) for kind in terms),
        words=tuple(words if len(words) < 12 else words[:8] + words[-4:]),
    )


def features(statements: Sequence[Statement]) -> Features:
    vectors = np.array([s.vector for s in statements])
    surface = np.array([_surface(s.text) for s in statements])
    grammar = np.array([s.grammar for s in statements])
    pairs = _pairs(statements, vectors, surface)
    others = ~np.eye(len(statements), dtype=bool)[..., None]
    mean = (pairs * others).sum(axis=1) / max(len(statements) - 1, 1)
    cosine = np.sort(pairs[..., 0] * others[..., 0], axis=1)
    standing = np.column_stack([mean, cosine[:, -1], cosine[:, -3:].mean(axis=1), cosine[:, 1:3].sum(axis=1)])
    ranked = np.column_stack([surface[:, 0], mean[:, 0], cosine[:, -1]])
    return Features(
        lines=np.column_stack(
            [
                surface,
                _relative(surface, 0.25),
                _relative(standing, 0.03),
                3 * standing[:, [0, -3]] - 1,
                2 * (ranked[:, None] > ranked[None]).mean(axis=1) - 1,
                ranked == ranked.min(axis=0),
                ranked == ranked.max(axis=0),
                np.full(len(statements), np.log(len(statements) / 16)),
            ]
        ).astype(np.float32),
        grammar=np.column_stack([grammar, _relative(grammar, 0.3)]).astype(np.float32),
        vectors=vectors,
        pairs=(_with_contrasts(pairs, others) * others).astype(np.float32),
        english=any(s.wording.tags for s in statements),
    )


def _surface(text: str) -> list[float]:
    text = text.strip()
    words = text.split() or [""]
    later = [word for word in words[1:] if len(word) > 3]
    return [
        np.log(len(text) + 1) - 3.8,
        np.log(len(words)) - 2,
        len(text) / len(words) / 3 - 2.3,
        text.endswith((".", ";", ",", "。")),
        text.endswith((":", "…", "...")),
        text[:1].islower(),
        sum(word[0].isupper() for word in later) / len(later) if later else 0,
        text.isupper(),
        len(words) == 1,
        np.log1p(text.count(",")),
        "(" in text,
        any(character.isdigit() for character in text),
        ". " in text or "; " in text,
        ": " in text,
    ]


def _grammar(text: str, wording: Wording) -> np.ndarray:
    tags = wording.tags or ("",)
    words = words_of(text)
    level = bloom_level(wording.verbs)
    first_level = BLOOM_VERBS.get(wording.verbs[0]) if wording.verbs else None
    return np.array(
        [
            *(tags[0] in opening for opening in OPENINGS),
            not wording.verbs,
            np.log1p(len(wording.verbs)),
            np.log1p(len(wording.nouns)) - 1,
            np.log1p(len(wording.modifiers)),
            (level - 3) / 2 if level else 0,
            (first_level - 3) / 2 if first_level else 0,
            first_level == 1,
            first_level is None,
            tags.count("NNS") / (len(wording.nouns) + 1),
            np.log1p(words.count("and")),
            "or" in words,
            "that" in words or "how" in words,
            3 * tags.count("DT") / len(tags),
            3 * tags.count("IN") / len(tags),
            "NNP" in tags,
            bool(EXAMPLES.search(text)),
            bool(UMBRELLA.search(text)),
        ],
        dtype=np.float32,
    )


def _pairs(statements: Sequence[Statement], vectors: np.ndarray, surface: np.ndarray) -> np.ndarray:
    centred = _unit(vectors - vectors.mean(axis=0))
    stems, letters, nouns, verbs, tags = (
        _coverage([s.terms[kind] for s in statements], rare_counts_more=kind < 3) for kind in range(5)
    )
    meaning, rare_meaning, best_token = _token_coverage(statements)
    directed = (meaning, rare_meaning, stems, letters, nouns, best_token, _explained_by(vectors))
    marks = surface[:, 3:8]
    return np.stack(
        [
            vectors @ vectors.T,
            centred @ centred.T,
            _shared_run([s.words for s in statements]),
            np.exp(-2 * np.abs(surface[:, None, 0] - surface[None, :, 0])),
            np.exp(-2 * np.abs(marks[:, None] - marks[None]).sum(axis=2)),
            (tags + tags.T) / 2,
            _shared_run([s.words[::-1] for s in statements]),
            (verbs + verbs.T) / 2,
            *(side for matrix in directed for side in (matrix, matrix.T)),
        ],
        axis=2,
    )


def _explained_by(vectors: np.ndarray) -> np.ndarray:
    """The column's weight in a ridge regression of the row on all other statements.

    Siblings are alike through their parent. A cosine counts that likeness; this discounts it.
    """
    precision = np.linalg.inv(vectors @ vectors.T + RIDGE * np.eye(len(vectors)))
    return -2 * precision / precision.diagonal()[:, None]


def _with_contrasts(pairs: np.ndarray, others: np.ndarray) -> np.ndarray:
    """Adds how a pair stands out from the child's other pairs, and from the parent's."""
    main = np.where(others, pairs[..., [0, 1, 10, 11]], 0)
    count = max(len(pairs) - 1, 1)
    contrasts = []
    for axis in (0, 1):
        offset = (main - main.sum(axis=axis, keepdims=True) / count) * others
        contrasts.append(offset / (np.sqrt((offset**2).sum(axis=axis, keepdims=True) / count) + 0.03) / 2)
    cosine = main[..., 0]
    rank = 1 / (1 + (cosine[:, None, :] > cosine[:, :, None]).sum(axis=2))
    return np.dstack([2 * pairs, *contrasts, 2 * rank, 2 * rank.T])


def _coverage(sets: list[np.ndarray], rare_counts_more: bool) -> np.ndarray:
    """The share of the row's terms that the column has too."""
    terms, columns = np.unique(np.concatenate(sets), return_inverse=True)
    has = np.zeros((len(sets), len(terms)), dtype=np.float32)
    has[np.repeat(np.arange(len(sets)), [len(one) for one in sets]), columns] = 1
    weighted = has * np.log((len(sets) + 1) / has.sum(axis=0)) if rare_counts_more else has
    return weighted @ has.T / (weighted.sum(axis=1, keepdims=True) + 1e-6)


def _token_coverage(statements: Sequence[Statement]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """How well the column matches the row's tokens: on average, beyond the list's usual match, at best."""
    sizes = np.array([len(s.tokens) for s in statements])
    starts = np.cumsum(sizes) - sizes
    tokens = np.concatenate([s.tokens for s in statements], dtype=np.float32)
    match = np.maximum.reduceat(tokens @ tokens.T, starts, axis=1)  # token, statement
    match[np.arange(len(tokens)), np.repeat(np.arange(len(sizes)), sizes)] = 0
    beyond = np.maximum(match - match.sum(axis=1, keepdims=True) / max(len(sizes) - 1, 1), 0)
    return (
        np.add.reduceat(match, starts) / sizes[:, None],
        2 * np.add.reduceat(beyond, starts) / sizes[:, None],
        np.maximum.reduceat(beyond, starts),
    )


def _shared_run(lists: list[tuple[str, ...]]) -> np.ndarray:
    """How many of their first three words two statements share, the first counting most."""
    words = np.array(
        [[hash(one[i] if i < len(one) else (row, i)) for i in range(3)] for row, one in enumerate(lists)]
    )
    return np.cumprod(words[:, None] == words[None], axis=2) @ np.array([0.6, 0.25, 0.15])


def _relative(values: np.ndarray, noise: float) -> np.ndarray:
    return (values - values.mean(axis=0)) / (values.std(axis=0) + noise)


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-9)
