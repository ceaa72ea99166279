"""Importing and exporting text in tests."""

import csv
import io
from pathlib import Path

from core.access import SYSTEM
from lms import imports
from lms.exports import export_table

SAMPLES = Path(__file__).parent / "samples"


def load(kind, content, by=SYSTEM, *, dry_run=False, **options):
    if isinstance(content, Path):
        content = content.read_bytes()
    options = imports.Options(**options)
    table = imports.parse(kind, content.encode() if isinstance(content, str) else content, options)
    return (imports.plan_import if dry_run else imports.apply_import)(kind, table, options, by=by)


def counts(plan):
    return plan.created, plan.updated, plan.unchanged


def rejections(kind, content, by=SYSTEM, **options):
    """Reasons by row number and column."""
    return {
        (row.row, row.column): row.reason for row in load(kind, content, by, dry_run=True, **options).rejected
    }


def exported(kind, *columns):
    rows = csv.DictReader(io.StringIO(export_table(kind, by=SYSTEM).decode()))
    return [tuple(row[column] for column in columns) for row in rows]
