import io
import zipfile

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook
from openpyxl.styles import Alignment

from competency_tree.forests import is_forest
from competency_tree.lists import MAX_BYTES, read_file, read_text
from core.errors import Refused

TEXTS = ("Cook", "Chop, slice and dice", "Fry", "Bake", "Knead", "Prove")
PARENTS = (None, 0, 0, None, 3, 3)


def marked(markers):
    return "\n".join(marker + text for marker, text in zip(markers, TEXTS, strict=True))


def saved(document):
    document.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize(
    "markers",
    [
        ["", "  ", "  ", "", "  ", "  "],
        ["- ", "\t- ", "\t- ", "- ", "\t- ", "\t- "],
        ["1 ", "1.1 ", "1.2 ", "2 ", "2.1 ", "2.2 "],
        ["1.0 ", "1.1 ", "1.2 ", "2.0 ", "2.1 ", "2.2 "],
        ["1. ", "a) ", "b) ", "2. ", "a) ", "b) "],
        ["1. ", "   1. ", "   2. ", "2. ", "   1. ", "   2. "],
        ["I. ", "A. ", "B. ", "II. ", "A. ", "B. "],
        ["A. ", "A.1 ", "A.2 ", "B. ", "B.1 ", "B.2 "],
        ["", "• ", "• ", "", "• ", "• "],
        ["•\t", "o\t", "o\t", "•\t", "o\t", "o\t"],
        ["## ", "", "", "## ", "", ""],
    ],
)
def test_structure_is_followed(markers):
    read = read_text(marked(markers))
    assert (read.texts, read.parents) == (TEXTS, PARENTS)


@pytest.mark.parametrize(
    "markers",
    [
        [""] * 6,
        ["  "] * 6,
        ["- ", "* ", "•", "– ", "+ ", "- "],
        [f"{number}. " for number in range(1, 7)],
        [f"{number} " for number in range(1, 7)],
        [f"{number:>2}) " for number in range(7, 13)],
        [f"({letter}) " for letter in "abcdef"],
        ["1. ", "- ", "• ", "4. ", "- ", "• "],
        ["1. ", "- ", "c) ", "1. ", "- ", "c) "],
        ["", " ", "", "", " ", ""],
        ["", "", "", "", "\t", ""],
        ["", "- ", "- ", "- ", "- ", "- "],
        ["1.1 ", "1.2 ", "1.3 ", "2.1 ", "2.2 ", "3.1 "],
    ],
)
def test_decoration_is_no_structure(markers):
    read = read_text(marked(markers))
    assert (read.texts, read.parents) == (TEXTS, None)


def test_numbers_hold_in_any_order():
    assert read_text("2.1 Knead\n1 Cook\n2 Bake\n1.1 Fry").parents == (2, None, None, 1)


@pytest.mark.parametrize("bullet", ["", "- "])
def test_statements_keep_their_own_digits_and_initials(bullet):
    texts = ("3D printing", "5 forces", "802.11 networks", "E. coli culture", "-40 °C storage", ".NET", "C#")
    assert read_text("\n".join(bullet + text for text in texts)).texts == texts


def test_only_the_first_number_is_numbering():
    assert read_text("1. 5 forces\n2. 3D printing").texts == ("5 forces", "3D printing")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "Plan, do\nChéck, act\n"),
        ("a.csv", "Plan, do\nChéck, act\n"),
        ("a.csv", 'Competency\n"Plan, do"\n\n"Chéck, act"\n'),
        ("a.csv", "Statement\nPlan, do\nChéck, act\n"),
        ("a.csv", "Spring term;;\n;;\nNo;Learning outcome;Hours\n1;Plan, do;3\n2;Chéck, act;4\n"),
        ("a.csv", "Exported: 3 May\nSource: Moodle\nSkills\nPlan, do\nChéck, act\n"),
        ("a.txt", "```text\nPlan, do\n---\nChéck, act\n```\n"),
        ("a.tsv", "1\tPlan, do\n2\tChéck, act\n"),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_text_files(name, text, encoding):
    read = read_file(name, text.replace("\n", "\r\n").encode(encoding))
    assert (read.texts, read.parents) == (("Plan, do", "Chéck, act"), None)


@pytest.mark.parametrize("layout", ["staircase", "indent button", "numbers"])
def test_workbook_structure(layout):
    book = Workbook()
    book.active.append(["Code", "Skill"] if layout == "numbers" else ["Skill"])
    for text, parent, number in zip(TEXTS, PARENTS, ["1", "1.1", "1.2", "2", "2.1", "2.2"], strict=True):
        depth = int(parent is not None)
        book.active.append(
            {"staircase": [None] * depth + [text], "numbers": [number, text]}.get(layout, [text])
        )
        if layout == "indent button":
            book.active.cell(book.active.max_row, 1).alignment = Alignment(indent=depth)
    read = read_file("list.xlsx", saved(book))
    assert (read.texts, read.parents) == (TEXTS, PARENTS)


@pytest.mark.parametrize(
    "styles", [("Heading 1", "Normal"), ("Heading 1", "Heading 2"), ("List Number", "List Bullet 2"), None]
)
def test_word_structure(styles):
    document = docx.Document()
    document.add_heading("My course", 0)
    for text, parent in zip(TEXTS, PARENTS, strict=True):
        depth = int(parent is not None)
        paragraph = document.add_paragraph(text, styles[depth] if styles else "List Paragraph")
        if not styles:
            numbering = f'<w:numPr {nsdecls("w")}><w:ilvl w:val="{depth}"/><w:numId w:val="1"/></w:numPr>'
            paragraph._p.pPr.append(parse_xml(numbering))
    read = read_file("list.docx", saved(document))
    assert (read.texts, read.parents) == (TEXTS, PARENTS)


def test_word_table():
    document = docx.Document()
    table = document.add_table(0, 2)
    for row in [("Competence", "Hours"), *((text, "2") for text in TEXTS)]:
        for cell, text in zip(table.add_row().cells, row, strict=True):
            cell.text = text
    assert read_file("list.docx", saved(document)).texts == TEXTS


def packed(content):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", content)
    return file.getvalue()


@pytest.mark.parametrize("name", ["a.txt", "a.csv"])
@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: b"", "empty"),
        (lambda: b" \n- \n", "empty"),
        (lambda: bytes(range(256)) * 4, "not a list"),
        (lambda: b"%PDF-1.7 text", "not a list"),
        (lambda: packed("no XML"), "damaged"),
        (lambda: packed(b" " * (MAX_BYTES + 1)), "Unpacked"),
        (lambda: b"a" * (MAX_BYTES + 1), "40 MB"),
        (lambda: b"Cook\n" * 5001, "5,000 statements"),
        (lambda: b"Cook\n" + b"a" * 2001, "Line 2 has 2,001"),
    ],
)
def test_refusals_name_the_cause(name, make, message):
    with pytest.raises(Refused, match=message):
        read_file(name, make())


MARKERS = ["", " ", "\t", "- ", "  - ", "1. ", "2. ", "1.1 ", "2.1.1 ", "a) ", "i. ", "# ", "## ", "o\t"]


@given(st.lists(st.sampled_from(MARKERS), min_size=1, max_size=25))
def test_any_markers_give_each_statement_once_and_no_cycle(markers):
    read = read_text("\n".join(f"{marker}Skill {at}" for at, marker in enumerate(markers)))
    assert all(text.endswith(f"Skill {at}") for at, text in enumerate(read.texts))
    assert len(read.texts) == len(markers)
    assert is_forest(dict(enumerate(read.parents or ())))


def test_words_unicode_text_is_read_with_its_bullets():
    text = "\uf0b7\tCook\r\no\tFry\r\n\uf0a7\tSear\r\no\tBoil\r\n\uf0b7\tBake\r\n"
    assert read_file("list.txt", text.encode("utf-16")).parents == (None, 0, 1, 0, None)


def test_one_sublevel_in_a_word_list_is_followed():
    document = docx.Document()
    for text in TEXTS:
        document.add_paragraph(text, style="List Bullet 2" if text == "Fry" else "List Bullet")
    assert read_file("list.docx", saved(document)).parents == (None, None, 1, None, None, None)


@pytest.mark.parametrize(
    "table",
    [
        "My course\n\nArea,Skill,Subskill\nCook,Fry,Eggs\n,,Fish\n,Boil,\nBake,Fry,",
        "Level 1;Level 2;Level 3;Notes\nCook;Fry;Eggs;easy\nCook;Fry;Fish;\nCook;Boil;;\nBake;Fry;;",
    ],
)
def test_a_path_in_each_row_gives_the_tree(table):
    found = read_file("list.csv", table.encode())
    assert found.texts == ("Cook", "Fry", "Eggs", "Fish", "Boil", "Bake", "Fry")
    assert found.parents == (None, 0, 1, 1, 0, None, 5)


def test_the_levels_of_a_rubric_are_not_statements():
    table = b"Skill,Level 1,Level 2\nFry,With help,Alone\nBoil,Water,Stock"
    assert read_file("list.csv", table).texts == ("Fry", "Boil")
