"""Dated records of the levels and tags that people hold, from a list of them or from a skills matrix."""

from functools import partial

from django.utils.translation import gettext_lazy

from core.tables import Table, read_table
from lms.imports.kinds import Kind, Options
from lms.imports.levels.columns import FIELDS, is_list
from lms.imports.levels.records import plan


class LevelsKind(Kind):
    def parse(self, data: bytes, options: Options) -> Table:
        read = partial(
            read_table, data, FIELDS, encoding=options.encoding, sheet=options.sheet, mapping=options.mapping
        )
        return table if is_list(table := read()) else read(grid=True)


KIND = LevelsKind("levels", gettext_lazy("Levels, or a skills matrix"), plan, FIELDS, result_page="matrix")
