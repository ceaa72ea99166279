"""Numbers as people read them, the same on pages and on the command line."""

from decimal import Decimal
from fractions import Fraction
from math import floor

from django.utils.translation import gettext as _


def duration(minutes: float | None) -> str:
    if minutes is None:
        return _("unknown")
    hours, rest = divmod(round(minutes), 60)
    if hours and rest:
        return _("%(hours)s h %(minutes)s min") % {"hours": f"{hours:,}", "minutes": rest}
    if hours:
        return _("%(hours)s h") % {"hours": f"{hours:,}"}
    return _("%(minutes)s min") % {"minutes": rest}


def rough_duration(minutes: int) -> str:
    """For a sum over many people: in whole hours from ten on."""
    return duration(minutes if minutes < 10 * 60 else (minutes + 30) // 60 * 60)


def money(amount: Decimal | float | None, currency: str) -> str:
    if amount is None:
        return _("unknown")
    places = 0 if amount == int(amount) else 2
    return f"{amount:,.{places}f} {currency}".strip()


def percent(share: Fraction | float) -> str:
    # Down, so that 79.6% never reads as having reached a threshold of 80%.
    return f"{floor(round(float(share) * 100, 6))}%"


def shortened(text: str, most: int) -> str:
    # Truncator walks every character, which shows in the time of a whole table.
    return text if len(text) <= most else f"{text[: most - 1]}…"
