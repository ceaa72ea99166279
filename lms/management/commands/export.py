import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from core.access import SYSTEM
from core.commands import ProductCommand
from core.errors import Refused
from lms.exports import EXPORTS, export_table


class Command(ProductCommand):
    help = "Write a table that `import` reads back unchanged."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("kind", choices=list(EXPORTS))
        parser.add_argument(
            "--output",
            metavar="FILE",
            type=Path,
            help="XLSX if it ends in .xlsx, otherwise CSV; default: standard output",
        )

    def handle(self, *, kind: str, output: Path | None, **options: Any) -> None:
        content = export_table(kind, by=SYSTEM, xlsx=bool(output and output.suffix.lower() == ".xlsx"))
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
