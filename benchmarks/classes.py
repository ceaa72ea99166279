"""Class formation: the optimiser against the paper's CF procedure, and trust against gaming.

Run `python -m benchmarks.classes [PART ...]`. It prints tables and draws the charts in docs/images.
Times are CPU seconds on one core.
"""

import argparse
import re
import resource
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from math import ceil
from pathlib import Path
from statistics import mean
from typing import Any

import numpy as np
import pygal
from pygal.style import Style

from classes.formation.measures import Fit
from classes.formation.network import Cohort
from classes.formation.optimiser import form_classes
from classes.formation.simulation.experiment import SEATS, Outcome, compare, run
from classes.formation.simulation.gaming import honest_helper, rating_farmer
from classes.formation.simulation.ratings_file import read_ratings
from classes.formation.simulation.worlds import World, dense_world, rated_world, sparse_world

ROOT = Path(__file__).resolve().parents[1]
BITCOIN_ALPHA = ROOT.parent / "shared/data/trust/bitcoin-alpha.csv"
METHODS = {"random": "Random", "cf": "CF", "best": "Optimiser"}
SEEDS = 5
SWEEP_LEARNERS = 2_000
SWEEP_SEEDS = 2
HELPERS = 200
INK = "#1f2937"
# A chart brings its own paper, so it reads the same on a light page and a dark one.
STYLE = Style(
    background="#ffffff",
    plot_background="#ffffff",
    foreground=INK,
    foreground_strong=INK,
    foreground_subtle="#9ca3af",
    guide_stroke_color="#d1d5db",
    major_guide_stroke_color="#d1d5db",
    colors=("#8a8f98", "#d55e00", "#0072b2", "#009e73"),
    font_family="sans-serif",
    opacity=1,
    stroke_width=2,
    label_font_size=12,
    major_label_font_size=12,
    legend_font_size=13,
    title_font_size=14,
)


def quality() -> None:
    worlds: dict[str, Callable[[int], World]] = {
        f"{name}, {classes}": partial(make, SEATS * classes)
        for name, make in (("dense", dense_world), ("sparse", sparse_world))
        for classes in (50, 200)
    }
    if BITCOIN_ALPHA.exists():
        found = read_ratings(BITCOIN_ALPHA.read_bytes())
        worlds["Bitcoin Alpha"] = partial(rated_world, len(found.ids), found.ratings)
    _row("data, classes", "method", "MAC", "lowest", "DAC", "highest", "worst tenth", "lowest", "placed", "s")
    means: dict[str, dict[str, list[float]]] = {"mac": {}, "worst_tenth": {}}
    for name, make in worlds.items():
        runs = [_compare_all(make(seed), seed) for seed in range(SEEDS)]
        for method, label in METHODS.items():
            cells = []
            for measure, worst in (("mac", min), ("dac", max), ("worst_tenth", min)):
                values = [getattr(each[method].quality, measure) for each in runs]
                cells += [f"{mean(values):.3f}", f"{worst(values):.3f}"]
                means.get(measure, {}).setdefault(label, []).append(mean(values))
            placed = min(each[method].quality.placed for each in runs)
            _row(name, label, *cells, f"{placed:.0%}", f"{mean(each[method].seconds for each in runs):.1f}")
    _draw(pygal.Bar, "mac", "Mean convenience of classes (MAC)", worlds, means["mac"], range=(0, 0.8))
    title = "Convenience of the worst-off tenth of learners"
    _draw(pygal.Bar, "worst-tenth", title, worlds, means["worst_tenth"], range=(0, 0.8))


def sweep() -> None:
    labels = METHODS | {"by_reputation": "Optimiser, seats by trust"}
    ratios = [tenths / 10 for tenths in range(1, 10)]
    worlds = [dense_world(SWEEP_LEARNERS, seed) for seed in range(SWEEP_SEEDS)]
    runs = [[_short_of_seats(world, ratio, seed) for seed, world in enumerate(worlds)] for ratio in ratios]
    figures: list[tuple[str, str, Callable[[Outcome], Any], tuple[float, float]]] = [
        ("sweep-mac", "MAC when seats are short", lambda each: each.quality.mac, (0.5, 0.9)),
        (
            "sweep-left-out",
            "Share of unreliable learners left out",
            lambda each: each.unreliable_left_out,
            (0, 1),
        ),
    ]
    for name, title, measure, scale in figures:
        series = {
            label: [mean(measure(each[method]) for each in at_ratio) for at_ratio in runs]
            for method, label in labels.items()
        }
        _table(title, ratios, series)
        _draw(pygal.Line, name, title, ratios, series, x_title="r = seats ÷ learners", range=scale)


def speed() -> None:
    _row("10,000 learners", "CF s", "optimiser s", "ratio", "peak MB of the process so far")
    for name, make in (("sparse", sparse_world), ("dense", dense_world)):
        outcomes = _compare_all(make(10_000, 0), 0)
        cf, best = outcomes["cf"].seconds, outcomes["best"].seconds
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (
            2**20 if sys.platform == "darwin" else 2**10
        )
        _row(name, f"{cf:.1f}", f"{best:.1f}", f"{best / cf:.2f}", f"{peak:.0f}")


def gaming() -> None:
    rng = np.random.default_rng(0)
    shares = [0.5, 0.6, 0.7, 0.8, 0.9, 0.95]
    honest = [honest_helper(rng) for _ in range(HELPERS)]
    farmers = [[rating_farmer(share, rng) for _ in range(HELPERS)] for share in shares]
    series = {
        f"{who}: {label}": [mean(getattr(record, measure) for record in group) for group in groups]
        for measure, label in (("mean_rating", "mean rating"), ("reputation", "reputation"))
        for who, groups in (("Honest", [honest] * len(shares)), ("Farmer", farmers))
    }
    labels = [f"{share:.0%}" for share in shares]
    _table("Trivial share", labels, series)
    print(f"Lowest honest reputation: {min(record.reputation for record in honest):.3f}")
    print(
        f"Highest farmer's reputation: {max(record.reputation for group in farmers for record in group):.3f}"
    )
    title = "Trivial help buys ratings, but not trust"
    _draw(
        pygal.Line,
        "gaming",
        title,
        labels,
        series,
        x_title="Trivial share of the farmer's help",
        range=(0, 1),
    )


def _compare_all(world: World, seed: int) -> dict[str, Outcome]:
    return compare(world, ceil(len(world.attitudes) / SEATS), seed)


def _short_of_seats(world: World, ratio: float, seed: int) -> dict[str, Outcome]:
    """Beside the three methods, what the optimiser would score if seats went to the most trusted."""
    classes = round(ratio * SWEEP_LEARNERS / SEATS)
    cohort = Cohort(world.attitudes, world.network)
    by_trust = partial(form_classes, cohort, [SEATS] * classes, need=world.network.reputations, seed=seed)
    return compare(world, classes, seed) | {"by_reputation": run(world, Fit.ALIKE, by_trust)}


def _row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def _table(title: str, labels: Iterable[object], series: Mapping[str, Sequence[float]]) -> None:
    _row(title, *labels)
    for label, values in series.items():
        _row(label, *(f"{value:.3f}" for value in values))


def _draw(
    kind: Any,
    name: str,
    title: str,
    labels: Iterable[object],
    series: Mapping[str, Sequence[float]],
    **options: Any,
) -> None:
    chart = kind(
        title=title,
        width=640,
        height=320,
        explicit_size=True,
        style=STYLE,
        js=[],
        no_prefix=True,
        legend_at_bottom=True,
        legend_at_bottom_columns=2 if len(series) > 3 else 3,
        truncate_legend=-1,
        truncate_label=-1,
        max_scale=8,
        **options,
    )
    chart.x_labels = [str(label) for label in labels]
    for label, values in series.items():
        chart.add(label, [round(value, 3) for value in values])
    # Tooltip data, comments and a random id would only bloat the file and its diffs.
    svg = re.sub(
        r'<(script|desc)\b.*?</\1>|<!--.*?-->| id="chart-[^"]*"',
        "",
        chart.render(is_unicode=True),
        flags=re.S,
    )
    (ROOT / f"docs/images/classes-{name}.svg").write_text(svg + "\n", encoding="utf-8")


# Speed comes first, since it reports the peak memory of the process.
PARTS = {part.__name__: part for part in (speed, quality, sweep, gaming)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)} (default: all)")
    chosen = parser.parse_args().parts or list(PARTS)
    if unknown := set(chosen) - set(PARTS):
        parser.error(f"there is no part {min(unknown)}")
    for name, part in PARTS.items():
        if name in chosen:
            part()
            print()
