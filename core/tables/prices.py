"""Amounts of money and their currencies."""

import re
from decimal import ROUND_HALF_UP, Decimal
from functools import cache
from typing import NamedTuple

from core.tables.cells import Numeric, Unreadable
from core.tables.columns import words
from core.tables.numbers import EITHER_WAY, NUMBER, plain, read_number

SIGNS = {
    "$": "USD", "US$": "USD", "CA$": "CAD", "C$": "CAD", "A$": "AUD", "AU$": "AUD", "NZ$": "NZD",
    "R$": "BRL", "MX$": "MXN", "S$": "SGD", "HK$": "HKD", "€": "EUR", "EURO": "EUR", "EUROS": "EUR",
    "£": "GBP", "E£": "EGP", "¥": "JPY", "CN¥": "CNY", "₹": "INR", "RS": "INR", "₽": "RUB", "РУБ": "RUB",
    "₴": "UAH", "ГРН": "UAH", "₺": "TRY", "₩": "KRW", "₪": "ILS", "₦": "NGN", "ZŁ": "PLN", "KČ": "CZK",
}  # fmt: skip
SHARED_SIGNS = {"$": "CAD AUD NZD SGD HKD TWD MXN ARS CLP COP BRL", "£": "EGP", "¥": "CNY"}
PRICE = re.compile(rf"([^\d(-]*?) *({NUMBER})(?:[.,]-)? *([^\d)-]*)")
# edX sells the certificate; the course itself is free. A free trial is not a free course.
FREE = re.compile(
    r"(?:free|gratis|gratuit|kostenlos|бесплатно|no cost)(?: of charge| course)?(?:\W*$|\W*add a )"
)
RECURRING = re.compile(r"/|\b(?:per|month|monthly|year|annual|subscription|trial)\b")
MAX_AMOUNT = 99_999_999


class Price(NamedTuple):
    amount: Decimal
    currency: str = ""


@cache
def _codes() -> frozenset[str]:
    from babel.numbers import list_currencies

    return frozenset(list_currencies())


def read_currency(cell: str) -> str:
    """An ISO 4217 code, from a code or a sign."""
    name = plain(cell).upper().rstrip(".")
    if name in SIGNS or name in _codes():
        return SIGNS.get(name, name)
    raise Unreadable("This is not a currency. Use a code such as EUR or USD.")


def header_currency(header: str) -> str:
    """The currency in a header such as `Price (€)` or `price_usd`."""
    named = [word.upper() for word in words(header)[1:]] + re.findall(r"[^\w\s()\[\]]", header)
    return next((read_currency(name) for name in named if name in SIGNS or name in _codes()), "")


def read_price(cell: str, mark: str | None = None, currency: str = "") -> Price:
    """`currency` is what the row or the header says; the cell's own code or sign comes first."""
    text = plain(cell)
    if FREE.match(text.lower()):
        return Price(Decimal("0.00"), currency)
    if RECURRING.search(text.lower()):
        raise Unreadable("This is a subscription, not the price of one course.")
    match = PRICE.fullmatch(text) if len(text) < 60 else None
    if not match:
        raise Unreadable("This is not a price. Write it like 49.90 or €49.90.")
    before, number, after = match.groups()
    signs = [sign for sign in (before.strip(), after) if sign]
    if signs and EITHER_WAY.fullmatch(number):  # $1,299: money has no three decimals
        number = re.sub("[.,]", "", number)
    amount = read_number(cell if isinstance(cell, Numeric) else number, mark)
    if amount > MAX_AMOUNT:
        raise Unreadable("This is too large for a price.")
    try:
        own = {sign: read_currency(sign.removesuffix(" $")) for sign in signs}
    except Unreadable:
        raise Unreadable("This is not a price in a known currency. Write it like 49.90 EUR.") from None
    certain = [code for sign, code in own.items() if sign not in SHARED_SIGNS]
    likely = [code for sign, code in own.items() if currency not in SHARED_SIGNS.get(sign, "").split()]
    code = [*certain, *likely, currency][0]
    return Price(amount.quantize(Decimal("0.01"), ROUND_HALF_UP), code)
