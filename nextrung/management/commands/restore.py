from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from core.commands import ProductCommand
from nextrung.backup.restoring import restore


class Command(ProductCommand):
    help = "Fill this installation from a backup of this or an older release, made on either database."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="written by “nextrung backup”")
        parser.add_argument(
            "--replace", "--force", action="store_true", help="delete the data that this installation holds"
        )

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        manifest = restore(file, replace=replace)
        people = manifest.tables["lms_person"].rows
        self.stdout.write(
            f"Restored the backup of {manifest.created}. People: {people:,}. Rows in all: {manifest.rows:,}."
        )
        self.tell("Restart Nextrung if it is running. Everyone has to sign in again.")
