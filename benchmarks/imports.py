"""Importing a catalogue, against reading it with `csv` and inserting it with `executemany`.

    python -m benchmarks.imports [ROWS ...]

Both write to the product's own table, with its indexes, in a scratch SQLite database. Times are CPU seconds.
"""

import csv
import gc
import io
import os
import random
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable

import django

SIZES = (12_500, 50_000, 200_000)
RUNS = 3
WORDS = ["Java", "testing", "cloud", "data", "design", "security", "basics", "advanced", "team", "networks"]
PLAIN_HEADER = ["id", "title", "url", "minutes", "price", "rating", "released", "description"]


def catalogue(size: int, *, marked: bool) -> bytes:
    chance = random.Random(size)
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(PLAIN_HEADER + ["competences", "tags"] * marked)
    for number in range(size):
        row = [
            f"c{number}",
            f"{' '.join(chance.sample(WORDS, 4))} {number}",
            f"https://example.com/courses/{number}",
            chance.randint(20, 3000),
            f"{chance.randint(0, 400)}.99",
            chance.randint(30, 50) / 10,
            f"{chance.randint(2015, 2025)}-{chance.randint(1, 12):02}-{chance.randint(1, 28):02}",
            ", ".join(chance.choices(WORDS, k=25)),
        ]
        marks = [f"B.1:{chance.randint(1, 3)};B.3:{chance.randint(1, 4)}", chance.choice(WORDS)]
        writer.writerow(row + marks * marked)
    return text.getvalue().encode()


def insert_plainly(data: bytes) -> None:
    """The floor: no checks, no matching, and no marks."""
    from django.db import connection

    from lms.models import Provider

    rows = csv.reader(io.StringIO(data.decode()))
    next(rows)
    connection.connection.executemany(
        "INSERT INTO lms_learningobject (ident, title, url, minutes, price, rating, released, description, "
        "provider_id, kind, minutes_estimated, currency, language, difficulty, retired, withdrawn, skills) "
        f"VALUES (?, ?, ?, ?, ?, ?, ?, ?, {Provider.named('Acme').pk}, '', 0, '', '', '', 0, 0, '')",
        (row[: len(PLAIN_HEADER)] for row in rows),
    )


def import_fully(data: bytes) -> None:
    from core.access import SYSTEM
    from lms import imports

    options = imports.Options(provider="Acme")
    imports.apply_import("catalog", imports.parse("catalog", data, options), options, by=SYSTEM)


def seconds(work: Callable[[bytes], None], data: bytes, *, again: bool = False) -> float:
    from django.db import transaction

    with transaction.atomic():
        if again:
            work(data)
        gc.collect()
        start = time.process_time()
        work(data)
        taken = time.process_time() - start
        transaction.set_rollback(True)
    return taken


def peak_megabytes(data: bytes) -> float:
    tracemalloc.start()
    seconds(import_fully, data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 2**20


def report(size: int, *, marked: bool) -> None:
    data = catalogue(size, marked=marked)
    runs = [(seconds(insert_plainly, data), seconds(import_fully, data)) for _ in range(RUNS)]
    floor, first = map(min, zip(*runs, strict=True))
    again = seconds(import_fully, data, again=True)
    print(
        f"| {size:,} | {'yes' if marked else 'no'} | {floor:.2f} | {first:.2f} | {first / floor:.1f} "
        f"| {again:.2f} | {peak_megabytes(data):.0f} |",
        flush=True,
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(
            DJANGO_SETTINGS_MODULE="nextrung.settings", NEXTRUNG_DATA_DIR=folder, DATABASE_URL=""
        )
        django.setup()
        from nextrung.installation import prepare

        prepare()
        print("| rows | marks | csv + executemany, s | import, s | ratio | import again, s | peak MB |")
        print("|---|---|---|---|---|---|---|")
        for size in [int(argument) for argument in sys.argv[1:]] or SIZES:
            report(size, marked=False)
            report(size, marked=True)


if __name__ == "__main__":
    main()
