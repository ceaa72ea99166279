"""A disk that fills under `nextrung serve`, and is freed again."""

import resource
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from benchmarks.faults.stack import Stack

if TYPE_CHECKING:
    from benchmarks.faults.ledger import Ledger

MOST_IMPORTS = 40
FULL_SECONDS = 10


@contextmanager
def small_disk(stack: Stack) -> Iterator[Path]:
    """A tmpfs of 64 MB where this user may mount one, and otherwise a plain folder."""
    disk = stack.folder / "disk"
    disk.mkdir()
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=64m", "tmpfs", disk], capture_output=True)
    try:
        yield disk
    finally:
        stack.stop()
        if disk.is_mount():
            subprocess.run(["umount", "--lazy", disk], check=True)


@contextmanager
def filled(stack: Stack, disk: Path) -> Iterator[None]:
    if disk.is_mount():
        with suppress(OSError), (disk / "ballast").open("wb", buffering=0) as ballast:
            while True:
                ballast.write(bytes(4096))
        yield
        (disk / "ballast").unlink()
    else:
        _limit_file_size(stack, 4096)
        yield
        _limit_file_size(stack, resource.RLIM_INFINITY)


def _limit_file_size(stack: Stack, size: int) -> None:
    server = stack.services["web"].process.pid
    lists = Path(f"/proc/{server}/task").glob("*/children")
    for pid in (server, *(int(child) for each in lists for child in each.read_text().split())):
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


def run(stack: Stack, ledger: "Ledger", disk: Path, patience: float) -> dict[str, Any]:
    with ledger.small_writes():
        ledger.start_tree()
        ledger.start_import()
        ledger.start_import()
        with filled(stack, disk):
            # SQLite goes on for as long as its log has room.
            for _ in range(MOST_IMPORTS):
                if not ledger.start_import():
                    break
            time.sleep(FULL_SECONDS)
            refusal = ledger.hr.upload_catalogue("refused", 5_000)
            reading = ledger.hr.get("/catalogue/")
            ledger.check_imports_are_whole()
        time.sleep(2)
    if refusal.status != 503 or "disk is full" not in refusal.text:
        ledger.violations.append(f"an upload to the full disk gave {refusal.status}, not a 503 that says why")
    ledger.check_recovery(patience)
    return {
        "disk filled by": "a tmpfs" if disk.is_mount() else "a limit on file size",
        "  an upload meanwhile": refusal.status,
        "  the catalogue page meanwhile": reading.status,
    }
