"""A cell in words and signs, so that no colour is needed to read it."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from recommender.matrix.cells import Cell, State, Total

TOTALS = {
    Total.MET: gettext_lazy("Meet the target"),
    Total.SHORT: gettext_lazy("Fall short"),
    Total.UNKNOWN: gettext_lazy("Not assessed"),
    Total.HELD: gettext_lazy("Hold any level"),
}
LEGEND = [
    (Cell(3, 3), gettext_lazy("Meets the target")),
    (Cell(2, 3), gettext_lazy("One level short")),
    (Cell(0, 3), gettext_lazy("Further short, or holds none")),
    (Cell(None, 3), gettext_lazy("Not assessed")),
    (Cell(2, None), gettext_lazy("Not asked by the role")),
]


def sign(cell: Cell, of_tag: bool = False) -> str:
    if cell.state == State.BLANK:
        return ""
    if of_tag:
        held = "?" if cell.level is None else _("yes") if cell.level else _("no")
        return f"✓ {held}" if cell.state == State.MET else f"✗ {held}" if cell.state == State.FAR else held
    if cell.state == State.EXTRA:
        return str(cell.level)
    if cell.state == State.MET:
        return f"✓ {cell.level}"
    return f"{'?' if cell.level is None else cell.level}/{cell.target}"


def describe(cell: Cell, of_tag: bool) -> str:
    if cell.level is None:
        held = _("not assessed")
    elif not cell.level:
        held = _("not held")
    else:
        held = _("held") if of_tag else _("level %(level)s") % {"level": cell.level}
    if cell.target is None:
        return _("%(held)s, not asked by the role") % {"held": held}
    if of_tag:
        return _("%(held)s, asked by the role") % {"held": held}
    return _("%(held)s, target %(target)s") % {"held": held, "target": cell.target}
