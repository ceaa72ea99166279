import sys
from argparse import ArgumentParser, ArgumentTypeError
from dataclasses import fields
from pathlib import Path
from typing import Any

from core.access import SYSTEM, Role
from core.commands import ProductCommand
from core.errors import Refused
from core.tables import MAX_BYTES, check_size
from lms import imports
from lms.imports.plans import describe

SHOWN_NOTES = 10


def field_and_header(text: str) -> tuple[str, str]:
    name, equals, header = text.partition("=")
    if not equals:
        raise ArgumentTypeError("write FIELD=HEADER, or FIELD= to leave a field out")
    return name.strip().lower(), header.strip()


class Command(ProductCommand):
    help = "Read a CSV, TSV or XLSX table, or a framework. If any row is rejected, nothing is stored."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("kind", choices=[name for name, kind in imports.KINDS.items() if Role.PROVIDER not in kind.roles])
        add("file", help="the file, or - for standard input")
        add("--dry-run", action="store_true", help="show what would happen, and store nothing")
        add("--skip-rejected", action="store_true", help="take the good rows")
        add("--provider", metavar="NAME", default="", help="the provider of catalogue rows that name none")
        add("--currency", metavar="CODE", default="", help="the currency of prices that name none")
        add("--duration-unit", choices=imports.DURATION_UNITS, default="", help="the unit of bare numbers")
        add("--date-order", choices=imports.DATE_ORDERS, default="", help="how to read 01/02/2024")
        add("--date", metavar="YYYY-MM-DD", default="", help="the date of levels that have none")
        add(
            "--level-in-pair",
            choices=imports.LEVEL_PLACES,
            default="",
            help="which number of 4/3 is the level",
        )
        add("--encoding", metavar="NAME", default="", help="such as utf-8 or cp1250")
        add("--sheet", metavar="NAME", default="", help="the sheet of a workbook")
        add(
            "--map",
            metavar="FIELD=HEADER",
            dest="mapping",
            type=field_and_header,
            action="append",
            default=[],
            help="the column that holds a field; may be repeated",
        )
        add("--json", action="store_true", help="print the result as one line of JSON")

    def handle(self, *, kind: str, file: str, dry_run: bool, json: bool, **given: Any) -> None:
        given["mapping"] = dict(given["mapping"])
        options = imports.Options(**{field.name: given[field.name] for field in fields(imports.Options)})
        parsed = imports.parse(kind, self.read(file), options)
        try:
            if dry_run:
                plan = imports.plan_import(kind, parsed, options, by=SYSTEM)
                plan.check(options)
            else:
                plan = imports.apply_import(kind, parsed, options, by=SYSTEM, file_name=Path(file).name)
        except imports.RowsRejected as refusal:
            self.report(refusal.plan, json=json, applied=False)
            raise Refused(
                "Nothing was imported. Correct the rejected rows, or take the others with --skip-rejected."
            ) from None
        self.report(plan, json=json, applied=not dry_run)

    def read(self, file: str) -> bytes:
        if file == "-":
            return sys.stdin.buffer.read(MAX_BYTES + 1)
        try:
            check_size(Path(file).stat().st_size)
            with Path(file).open("rb") as source:
                return source.read(MAX_BYTES + 1)  # a pipe has no size
        except OSError as error:
            raise Refused(f"Cannot read {file}: {error.strerror}.") from None

    def report(self, plan: imports.Plan, *, json: bool, applied: bool) -> None:
        if plan.encoding not in ("", "utf-8", "utf-16"):
            self.tell(f"Read as {plan.encoding}. If names look wrong, give --encoding.")
        if plan.ignored:
            self.tell(f"Ignored columns: {', '.join(plan.ignored)}")
        for remark in (*plan.remarks, *plan.warnings):
            self.tell(remark)
        groups = list(plan.flags_by_reason().values())
        flags = [
            describe(group[0]) + (f" ({len(group):,} rows in all)" if group[1:] else "") for group in groups
        ]
        for lines in (flags, [describe(repeat) for repeat in plan.repeats]):
            for line in lines[:SHOWN_NOTES]:
                self.tell(line)
            if lines[SHOWN_NOTES:]:
                self.tell(f"… and {len(lines) - SHOWN_NOTES:,} more, which --json lists.")
        for rejection in plan.rejected:
            self.tell(f"Rejected: {describe(rejection)}")
        if json:
            self.write_json({**plan.as_json(), "applied": applied})
        else:
            counts = ", ".join(f"{count:,} {outcome}" for outcome, count in plan.counts.items())
            self.stdout.write(counts if applied else f"Not stored: {counts}")
