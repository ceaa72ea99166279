import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from core.access import SYSTEM
from core.commands import ProductCommand
from core.errors import Refused
from lms.exports import EXPORTS, export_table
from lms.frameworks import FORMATS, framework_named, load


class Command(ProductCommand):
    help = "Write a table or a framework that `import` reads back unchanged."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("kind", choices=[*EXPORTS, "framework"])
        parser.add_argument("name", nargs="?", help="a framework's name or short name")
        parser.add_argument(
            "--format",
            choices=list(FORMATS),
            help="of a framework; default: case for a .json file, or moodle",
        )
        parser.add_argument(
            "--output",
            metavar="FILE",
            type=Path,
            help="a table is XLSX if it ends in .xlsx, otherwise CSV; default: standard output",
        )

    def handle(
        self, *, kind: str, name: str | None, format: str | None, output: Path | None, **options: Any
    ) -> None:
        suffix = output.suffix.lower() if output else ""
        if kind != "framework":
            if name or format:
                raise CommandError("Only a framework takes a name and --format.", returncode=2)
            content = export_table(kind, by=SYSTEM, xlsx=suffix == ".xlsx")
        elif not name:
            raise CommandError("Name the framework, as in: export framework ecf", returncode=2)
        elif suffix == ".xlsx":
            raise CommandError("A framework is written as CSV, JSON or text, not as XLSX.", returncode=2)
        else:
            chosen = FORMATS[format or ("case" if suffix == ".json" else "moodle")]
            content = chosen.write(load(framework_named(name)))
        if output is None:
            # As bytes, so that it is UTF-8 whatever the terminal's encoding.
            sys.stdout.buffer.write(content)
            sys.stdout.flush()
            return
        try:
            output.write_bytes(content)
        except OSError as error:
            raise Refused(f"Cannot write {output}: {error.strerror}.") from None
        self.tell(f"Wrote {output}.")
