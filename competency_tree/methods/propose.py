"""The way in: checks the input and runs a method."""

from collections.abc import Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from typing import get_args

from competency_tree.methods.bloom import BLOOM_LEVELS, BLOOM_VERBS
from competency_tree.methods.results import Description, Method, Pins, Progress, Proposal
from core.errors import Refused

METHODS: tuple[Method, ...] = get_args(Method)
MAX_STATEMENTS = 5000
MAX_CHARACTERS = 2000


def propose(
    statements: Sequence[str],
    method: Method = "best",
    *,
    pins: Pins | None = None,
    bloom_verbs: Mapping[str, int] | None = None,
    progress: Progress = lambda share: None,
) -> Proposal:
    """Candidate trees for the statements, which are given without bullets or numbering.

    `pins` maps a child's position to its parent's (None for the top), and every candidate keeps them.
    `bloom_verbs` adds a discipline's own verbs, each with its level from 1 to 6.
    """
    pins = pins or {}
    _check_statements(statements)
    _check_pins(pins, len(statements))
    levels = _levels(bloom_verbs)
    if method == "best":
        from competency_tree.methods.best import propose as run
    elif method == "paper":
        from competency_tree.methods.paper import propose as run
    else:
        raise Refused(f"There is no method “{method}”. Choose {' or '.join(METHODS)}.")
    proposal = run(statements, pins, levels, progress)
    progress(1)
    return proposal


def describe(
    statements: Sequence[str], bloom_verbs: Mapping[str, int] | None = None
) -> tuple[Description, ...]:
    """Bloom level and key nouns alone, for a list whose structure is already known. Loads spaCy."""
    from competency_tree.methods.wording import descriptions, is_english, parse, unparsed

    levels = _levels(bloom_verbs)
    return descriptions(list((parse if is_english(statements) else unparsed)(statements, levels)), levels)


def _check_statements(statements: Sequence[str]) -> None:
    if not statements:
        raise Refused("The list is empty. Give one statement a line.")
    if len(statements) > MAX_STATEMENTS:
        raise Refused(f"The list has {len(statements):,} statements; the limit is {MAX_STATEMENTS:,}.")
    for number, text in enumerate(statements, 1):
        if len(text) > MAX_CHARACTERS:
            raise Refused(
                f"Statement {number} has {len(text):,} characters; the limit is {MAX_CHARACTERS:,}."
            )


def _check_pins(pins: Pins, size: int) -> None:
    if any(node is not None and not 0 <= node < size for pin in pins.items() for node in pin):
        raise Refused("A kept move names a statement that is not in the list.")
    try:
        TopologicalSorter({child: [parent] for child, parent in pins.items()}).prepare()
    except CycleError:
        raise Refused("The kept moves put a statement under itself.") from None


def _levels(extra: Mapping[str, int] | None) -> dict[str, int]:
    levels = BLOOM_VERBS | {verb.strip().lower(): level for verb, level in (extra or {}).items()}
    for verb, level in levels.items():
        if level not in BLOOM_LEVELS:
            raise Refused(f"The Bloom level of “{verb}” must be from 1 to 6, not {level}.")
    return levels
