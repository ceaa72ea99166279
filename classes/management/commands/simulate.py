from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable, Iterator, Sequence
from math import ceil
from pathlib import Path
from typing import Any

from classes.formation.measures import Fit
from classes.formation.rosters import UNPLACED
from classes.formation.simulation.experiment import SEATS, Outcome, compare
from classes.formation.simulation.ratings_file import read_ratings
from classes.formation.simulation.worlds import World, dense_world, rated_world, sparse_world
from core.commands import ProductCommand
from core.errors import Refused
from core.tables import check_size, write_csv

WORLDS = {"dense": dense_world, "sparse": sparse_world}
DEFAULT_CLASSES = 200
MAX_DENSE_LEARNERS = 10_000
MAX_LEARNERS = 100_000
MAX_CLASSES = MAX_LEARNERS // SEATS
METHODS = {"random": "Random", "cf": "CF (the paper)", "best": "Optimiser"}


class Command(ProductCommand):
    help = "Form classes at random, by the paper's CF procedure and by the optimiser, and compare them."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--trust",
            required=True,
            metavar="dense|sparse|FILE",
            help=f"made-up trust between all pairs (up to {MAX_DENSE_LEARNERS:,} learners) or between a few "
            f"(up to {MAX_LEARNERS:,}), or a file with rows of source, target, rating (-10 to 10) and time",
        )
        parser.add_argument(
            "--classes",
            type=_whole_number(1),
            metavar="N",
            help=f"of {SEATS} seats each (default: enough for everyone, or {DEFAULT_CLASSES})",
        )
        parser.add_argument(
            "--learners",
            type=_whole_number(1),
            metavar="N",
            help="for dense and sparse (default: as many as there are seats)",
        )
        parser.add_argument(
            "--fit",
            choices=[fit.value for fit in Fit],
            default=Fit.ALIKE.value,
            help="which attitudes suit each other (default: %(default)s)",
        )
        parser.add_argument(
            "--scale",
            nargs=2,
            type=int,
            metavar=("WORST", "BEST"),
            help="of the ratings in a file (default: -10 10)",
        )
        parser.add_argument("--seed", type=_whole_number(0), default=0, metavar="S", help="default: 0")
        parser.add_argument("--output", type=Path, metavar="FILE", help="write the optimiser's roster as CSV")
        parser.add_argument("--json", action="store_true", help="print one JSON object")

    def handle(
        self,
        *,
        trust: str,
        classes: int | None,
        learners: int | None,
        fit: str,
        scale: list[int] | None,
        seed: int,
        output: Path | None,
        **options: Any,
    ) -> None:
        if classes and classes > MAX_CLASSES:
            raise Refused(f"A simulation takes at most {MAX_CLASSES:,} classes.")
        if scale and (trust in WORLDS or scale[0] >= scale[1]):
            raise Refused("--scale goes with a file, and takes the worst rating and then a higher best.")
        if output:
            _check_output(output, Path(trust))
        ids: Sequence[str | int]
        if trust in WORLDS:
            learners = learners or SEATS * (classes or DEFAULT_CLASSES)
            _check_learners(learners, dense=trust == "dense")
            ids, world = range(1, learners + 1), WORLDS[trust](learners, seed)
        elif learners:
            raise Refused("--learners goes with dense or sparse. In a file, every id is a learner.")
        else:
            ids, world = self._from_file(Path(trust), (scale[0], scale[1]) if scale else None, seed)
        classes = classes or ceil(len(ids) / SEATS)

        self.tell(f"Learners: {len(ids):,}. Classes of {SEATS} seats: {classes:,}. Seed: {seed}.")
        outcomes = compare(world, classes, seed, Fit(fit))
        if options["json"]:
            self.write_json({method: _as_json(outcome) for method, outcome in outcomes.items()})
        else:
            self.stdout.write("\n".join(_as_text(outcomes)))
        if output:
            _write_roster(output, ids, world, outcomes["best"])
            self.tell(f"Wrote {output}.")

    def _from_file(self, path: Path, scale: tuple[int, int] | None, seed: int) -> tuple[list[str], World]:
        try:
            check_size(path.stat().st_size)
            found = read_ratings(path.read_bytes(), scale)
        except OSError as error:
            raise Refused(
                f"Cannot read {path}: {error.strerror}. --trust takes dense, sparse or a file of ratings."
            ) from None
        _check_learners(len(found.ids), dense=False)
        for remark in found.remarks:
            self.tell(remark)
        return found.ids, rated_world(len(found.ids), found.ratings, seed)


def _whole_number(least: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not text.isdecimal() or int(text) < least:
            raise ArgumentTypeError(f"“{text}” is not a whole number of at least {least}")
        return int(text)

    return read


def _check_learners(count: int, *, dense: bool) -> None:
    if dense and count > MAX_DENSE_LEARNERS:
        raise Refused(
            f"Dense trust holds a number for every pair, so its limit is {MAX_DENSE_LEARNERS:,} learners "
            f"({MAX_DENSE_LEARNERS // SEATS} classes), and this would be {count:,}. Use --trust sparse."
        )
    if count > MAX_LEARNERS:
        raise Refused(f"A simulation takes at most {MAX_LEARNERS:,} learners, and this would be {count:,}.")


def _check_output(output: Path, source: Path) -> None:
    """Refuse before the run what would go wrong after it."""
    if output.is_dir() or not output.parent.is_dir():
        raise Refused(f"Cannot write {output}: name a file in a folder that exists.")
    if output.exists() and source.exists() and output.samefile(source):
        raise Refused(f"The roster would overwrite the ratings in {source}. Choose another --output.")


def _write_roster(output: Path, ids: Sequence[str | int], world: World, outcome: Outcome) -> None:
    classes = [None if number == UNPLACED else number + 1 for number in outcome.roster.tolist()]
    rows = zip(ids, world.attitudes.tolist(), classes, strict=True)
    try:
        output.write_bytes(write_csv(["learner", "attitude", "class"], rows))
    except OSError as error:
        raise Refused(f"Cannot write {output}: {error.strerror}.") from None


def _as_json(outcome: Outcome) -> dict[str, float | None]:
    return {
        "mac": outcome.quality.mac,
        "dac": outcome.quality.dac,
        "worst_tenth": outcome.quality.worst_tenth,
        "placed": outcome.quality.placed,
        "seconds": round(outcome.seconds, 4),
        "unreliable_left_out": outcome.unreliable_left_out,
    }


def _as_text(outcomes: dict[str, Outcome]) -> Iterator[str]:
    yield f"{'Method':<14}{'MAC':>8}{'DAC':>8}{'Worst tenth':>14}{'Placed':>9}{'Seconds':>10}"
    for method, outcome in outcomes.items():
        quality = outcome.quality
        yield (
            f"{METHODS[method]:<14}{quality.mac:>8.3f}{quality.dac:>8.3f}{quality.worst_tenth:>14.3f}"
            f"{quality.placed:>9.1%}{outcome.seconds:>10.2f}"
        )
    yield ""
    yield "MAC is the classes' mean convenience, from 0 to 1: higher is better."
    yield "DAC is how much the classes differ in it: lower is more even."
    yield "Worst tenth is the mean convenience of the worst-off tenth of learners: higher is better."
    if any(outcome.unreliable_left_out for outcome in outcomes.values()):
        shares = (f"{METHODS[method]} {each.unreliable_left_out:.0%}" for method, each in outcomes.items())
        yield f"Unreliable learners left without a seat: {', '.join(shares)}."
