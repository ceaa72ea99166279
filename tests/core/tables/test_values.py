import datetime as dt
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.tables import Unreadable
from core.tables.cells import Numeric
from core.tables.dates import date_order, read_date
from core.tables.numbers import decimal_mark, read_number, read_percent, read_rating
from core.tables.prices import header_currency, read_price
from core.tables.words import read_boolean, read_language, read_list, read_url, repair, write_list


@pytest.mark.parametrize(
    "cell", ["1234.5", "1234,5", "1,234.5", "1.234,5", "1 234,5", "1'234.5", "1.2345E+03"]
)
def test_numbers(cell):
    assert read_number(cell) == Decimal("1234.5")


def test_the_column_settles_an_ambiguous_number():
    assert read_number("1.234", decimal_mark(["1.234", "12,5"])) == 1234
    assert read_number("1.234", decimal_mark(["1.234", "12.5"])) == Decimal("1.234")
    assert read_number(Numeric("1.234"), ",") == Decimal("1.234")
    with pytest.raises(Unreadable, match="fraction or thousands"):
        read_number("1.234", decimal_mark(["1.234", "12"]))


def test_the_column_settles_the_order_of_day_and_month():
    assert read_date("01/02/2024", date_order(["01/02/2024", "13/02/2024"])) == dt.date(2024, 2, 1)
    assert read_date("01/02/2024", date_order(["01/02/2024", "2/13/2024"])) == dt.date(2024, 1, 2)
    assert read_date("01.02.24", date_order(["01.02.24"])) == dt.date(2024, 2, 1)
    for cells in (["01/02/2024"], ["01/02/2024", "13/02/2024", "2/13/2024"]):
        with pytest.raises(Unreadable, match="day/month or month/day"):
            read_date(cells[0], date_order(cells))


@pytest.mark.parametrize(
    "cell",
    [
        "2024-03-14",
        "2024/3/14",
        "2024-03-14T23:30:00-05:00",
        "14 March 2024",
        "Mar 14, 2024",
        "45365",
        "20240314",
    ],
)
def test_dates(cell):
    assert read_date(cell) == dt.date(2024, 3, 14)


@pytest.mark.parametrize(
    ("cell", "amount", "currency"),
    [
        ("49.9", "49.90", ""),
        ("$1,299", "1299", "USD"),
        ("1.299,50 €", "1299.50", "EUR"),
        ("CA$20", "20", "CAD"),
        ("$49 CAD", "49", "CAD"),
        ("Rs. 499", "499", "INR"),
        ("Free", "0", ""),
        ("FREE-Add a Verified Certificate for $49 USD", "0", ""),
    ],
)
def test_prices(cell, amount, currency):
    assert read_price(cell) == (Decimal(amount), currency)


def test_a_dollar_sign_follows_the_stated_currency():
    assert read_price("$20", currency=header_currency("Price (AUD)")).currency == "AUD"
    assert read_price("$20", currency="EUR").currency == "USD"
    assert header_currency("Price (€)") == "EUR" and header_currency("price") == ""


@pytest.mark.parametrize(
    ("reader", "cell", "value"),
    [
        (read_percent, "80%", 80),
        (read_percent, "80", 80),
        (read_percent, "0,8", 80),
        (read_percent, "1", 100),
        (read_rating, "4.7stars", 4.7),
        (read_rating, "9/10", 4.5),
        (read_rating, "0", None),
        (read_boolean, "WAHR", True),
        (read_boolean, "No", False),
        (read_language, "en_US", "en"),
        (read_language, "Español", "es"),
        (read_language, "Chinese (Simplified)", "zh"),
        (read_language, "deu", "de"),
        (read_list, "Java; java ;Kotlin;", ["Java", "Kotlin"]),
        (read_list, "Java, Kotlin", ["Java", "Kotlin"]),
        (read_list, "['Risk, general', \"Ohm's law\"]", ["Risk, general", "Ohm's law"]),
        (read_list, "[]", []),
        (read_url, "www.example.com/a", "https://www.example.com/a"),
        (repair, "AdministraciÃ³n", "Administración"),
    ],
)
def test_values(reader, cell, value):
    assert reader(cell) == value


@pytest.mark.parametrize(
    ("reader", "cells"),
    [
        (read_number, ["inf", "NaN", "1,2,3", "about 3"]),
        (read_price, ["Free trial", "$39/month", "-5", "(5)", "$10 - $20", "5 credits", "Paid"]),
        (read_date, ["2024", "March 2024", "2024-02-30", "soon"]),
        (read_rating, ["47", "good"]),
        (read_percent, ["120%"]),
        (read_boolean, ["maybe"]),
        (read_language, ["English, German"]),
        (read_url, ["javascript:alert(1)", "/course/java/", "https://"]),
    ],
)
def test_what_is_not_guessed(reader, cells):
    for cell in cells:
        with pytest.raises(Unreadable):
            reader(cell)


@given(st.lists(st.text("ab;,|\"'[]{}", min_size=1, max_size=5), unique=True, max_size=4))
def test_a_written_list_reads_back(items):
    assert read_list(write_list(items)) == items
