"""A path as JSON, and back."""

from fractions import Fraction
from typing import Any

from recommender.paths.inputs import Objective, Rung, Swap
from recommender.paths.results import Cause, Climb, Path, Step, TagClimb, Uncovered


def encode(path: Path) -> dict[str, Any]:
    return vars(path) | {
        "steps": [vars(step) for step in path.steps],
        "uncovered": [vars(gap) for gap in path.uncovered],
        "threshold": str(path.threshold),
    }


def decode(stored: dict[str, Any]) -> Path:
    typed: dict[str, Any] = {
        "objective": Objective(stored["objective"]),
        "steps": tuple(Step(**_restored(step)) for step in stored["steps"]),
        "uncovered": tuple(_uncovered(**gap) for gap in stored["uncovered"]),
        "threshold": Fraction(stored["threshold"]),
        "climbs": tuple(Climb(*climb) for climb in stored["climbs"]),
        "tags": tuple(TagClimb(*tag) for tag in stored["tags"]),
        "swaps": tuple(Swap(*swap) for swap in stored["swaps"]),
    }
    return Path(
        **_restored({name: stored[name] for name in stored.keys() - typed.keys() - {"version"}}) | typed
    )


def _uncovered(skill: Any, cause: str, missing_rung: Any, **rest: Any) -> Uncovered:
    return Uncovered(_rung_or_key(skill), Cause(cause), missing_rung=_rung_or_key(missing_rung), **rest)


def _restored(fields: dict[str, Any]) -> dict[str, Any]:
    """Its lists are tuples of keys and rungs."""
    return {
        name: tuple(map(_rung_or_key, value)) if isinstance(value, list) else value
        for name, value in fields.items()
    }


def _rung_or_key(value: Any) -> Any:
    return Rung(*value) if isinstance(value, list) else value
