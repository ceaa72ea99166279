from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from core.commands import ProductCommand
from nextrung import installation, schema
from nextrung.backup.writing import back_up


class Command(ProductCommand):
    help = "Write all data to one file. The site can go on serving."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="such as nextrung-monday.zip")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        # A database of an older release is backed up as it is, and not upgraded first.
        if not schema.applied():
            installation.prepare()
        manifest = back_up(file)
        people = manifest.tables["lms_person"].rows
        self.stdout.write(f"Backed up to {file}. People: {people:,}. Rows in all: {manifest.rows:,}.")
