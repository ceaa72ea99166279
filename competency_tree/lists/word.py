"""Word documents. Their automatic numbers are not in the text, so list levels become indentation."""

import io
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Any

import docx
from docx.table import Table
from docx.text.paragraph import Paragraph

from competency_tree.lists.limits import check_rows
from competency_tree.lists.lines import TAB, Line, text_line
from competency_tree.lists.tables import table_lines
from core.tables.cells import Record, tidy

NOT_STATEMENTS = re.compile(r"title|subtitle|caption|toc .*")
LEVELLED_STYLE = re.compile(r"(heading|list|list bullet|list number) (\d)")
TWIPS_A_COLUMN = 90
BODY_TEXT = 9  # Word's outline level for what is no heading


def word_lines(data: bytes) -> list[Line]:
    document = docx.Document(io.BytesIO(data))

    @cache
    def inherited(style_id: str | None) -> tuple[str, list[Any]]:
        """A style's name, and its paragraph properties followed by those of the styles it is based on."""
        style = document.styles.element.get_by_id(style_id) if style_id else None
        name, chain = (style.name_val or "").lower() if style is not None else "", []
        while style is not None and style not in chain:
            chain.append(style)
            style = style.base_style
        return name, [each.pPr for each in chain if each.pPr is not None]

    lines: list[Line] = []
    for part in document.iter_inner_content():
        if isinstance(part, Table):
            lines += table_lines(list(_records(part)), {})
        elif part.text.strip():
            lines += _paragraph_lines(part, *inherited(part._p.style))
        check_rows(len(lines))
    return [replace(line, number=number) for number, line in enumerate(lines, 1)]


def _paragraph_lines(paragraph: Paragraph, style: str, inherited: list[Any]) -> list[Line]:
    if NOT_STATEMENTS.fullmatch(style):
        return []
    properties = [each for each in (paragraph._p.pPr, *inherited) if each is not None]

    def setting(path: str) -> int | None:
        values = (value for each in properties for value in each.xpath(path))
        return next((int(value) for value in values if value.isdecimal()), None)

    named = LEVELLED_STYLE.fullmatch(style)
    outline = int(named[2]) - 1 if named and named[1] == "heading" else setting("w:outlineLvl/@w:val")
    whole = tidy(paragraph.text).replace("\n", " ")
    if outline is not None and outline < BODY_TEXT:
        return [Line(0, whole, heading=outline + 1)]
    if named or setting("w:numPr/w:numId/@w:val"):
        level = setting("w:numPr/w:ilvl/@w:val") or (int(named[2]) - 1 if named else 0)
        # As a bullet, it nests under the plain paragraphs that head several lists.
        return [Line(0, f"• {whole}", TAB * level, sublevel=level > 0)]
    indent = (setting("w:ind/@w:left") or 0) // TWIPS_A_COLUMN
    return [text_line(0, raw, indent) for raw in paragraph.text.split("\n")]


def _records(table: Table) -> Iterator[Record]:
    for number, row in enumerate(table.rows, 1):
        check_rows(number)
        # The row's own cells: python-docx would repeat a merged one.
        cells = [tidy("\n".join(paragraph.text for paragraph in cell.p_lst)) for cell in row._tr.tc_lst]
        if any(cells):
            yield Record(number, cells)
