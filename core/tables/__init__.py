"""Table files as people save them: CSV, TSV and XLSX, in and out.

`read_table` finds the header and gives text cells. The value modules (`durations`, `prices`, `dates`,
`numbers`, `words`) turn cells into values, and raise `Unreadable` rather than guess.
"""

from core.tables.cells import Unreadable
from core.tables.columns import Field
from core.tables.limits import MAX_BYTES, MAX_ROWS, check_size
from core.tables.reading import Rejection, Table, read_table
from core.tables.writing import write_csv, write_xlsx

__all__ = [
    "MAX_BYTES",
    "MAX_ROWS",
    "Field",
    "Rejection",
    "Table",
    "Unreadable",
    "check_size",
    "read_table",
    "write_csv",
    "write_xlsx",
]
