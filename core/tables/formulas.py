"""Text that a spreadsheet would run as a formula is written behind an apostrophe, and read without it."""

import re

FORMULA = re.compile(r"'*\s*[=+\-@＝＋－＠]")


def escape(text: str) -> str:
    return f"'{text}" if FORMULA.match(text) else text


def unescape(text: str) -> str:
    return text[1:] if text.startswith("'") and FORMULA.match(text) else text
