"""What people write in the cell of a matrix."""

import re
from collections.abc import Iterable

from django.utils.translation import gettext as _

from core.tables import Unreadable
from core.tables.cells import fold, is_blank
from core.tables.words import NO, YES
from lms.imports.kinds import LEVEL_PLACES, Options
from lms.imports.references import read_level
from lms.models import Competence

PAIR = re.compile(r"(\d+) ?/ ?(\d+)")
PAIR_LEGEND = re.compile(r"[(\[] ?([^\W\d]+) ?/ ?([^\W\d]+) ?[)\]]")
HELD_NOW = {"level", "actual", "current"}
ISO_DAY = re.compile(r"\d{4}-\d\d-\d\d.*")
LABEL_FIRST = re.compile(r"[^\W\d][^\d(]* \((\d+)\)")


def says_nothing(cell: str) -> bool:
    """Such a cell is "not assessed", which is not level 0."""
    word = cell.lower()
    return word != "none" and (is_blank(cell) or word in ("not assessed", "not rated"))


def is_tick(cell: str) -> bool:
    word = fold(cell).rstrip(".")
    return not word[:1].isdigit() and (word in YES or word in NO)


def is_rating(cell: str) -> bool:
    try:
        read_rating(cell, None, 1)
    except Unreadable:
        return False
    return True


def pair_order(headers: Iterable[str], options: Options) -> int | None:
    """Which number of `4/3` is the level, 1 or 2: as told, or as the headers agree: “(level/interest)”."""
    if options.level_in_pair:
        return LEVEL_PLACES.index(options.level_in_pair) + 1
    legends = [match for header in headers if (match := PAIR_LEGEND.search(header))]
    places = {place for legend in legends for place in (1, 2) if legend[place].lower() in HELD_NOW}
    return places.pop() if len(places) == 1 else None


def read_rating(cell: str, competence: Competence | None, order: int | None) -> int:
    word = fold(cell).rstrip(".")
    if word == "none" or (is_tick(cell) and word in NO):
        return 0
    if is_tick(cell):
        if competence and len(competence.levels) > 1:
            raise Unreadable(_("A tick does not say which level is held. Write the level, such as 2."))
        return competence.levels[0] if competence else 1
    if pair := PAIR.fullmatch(word):
        if order is None:
            raise Unreadable(_("Which number is the level? Say so in the preview, or with --level-in-pair."))
        return read_level(pair[order])
    if ISO_DAY.fullmatch(word):
        raise Unreadable(_("This is a date. A spreadsheet may have made it of a pair such as 4/3."))
    return read_level(labelled[1] if (labelled := LABEL_FIRST.fullmatch(word)) else cell)
