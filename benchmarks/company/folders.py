"""Generated data folders. Measurements write, so they only ever get a copy."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from benchmarks.company.processes import inside, say
from benchmarks.company.sizes import SIZES


def company(store: Path, size: str, seed: int) -> Path:
    """Generated unless `store` has it. It gets its name only when whole, so no half is reused."""
    folder = store / f"{size}-seed-{seed}"
    if not folder.exists():
        say(f"generating the {size} company")
        store.mkdir(parents=True, exist_ok=True)
        unfinished = Path(mkdtemp(prefix="unfinished-", dir=store))
        inside(unfinished, "generate.company.generate", SIZES[size], seed)
        unfinished.rename(folder)
    return folder


@contextmanager
def copy_of(folder: Path) -> Iterator[Path]:
    with TemporaryDirectory(prefix="company-") as scratch:
        yield shutil.copytree(folder, Path(scratch, "data"))
