import datetime as dt
import io
import zipfile

import pytest
from openpyxl import Workbook

from core.errors import Refused
from core.tables import Field, limits, read_table

FIELDS = [Field("id"), Field("title", "name", "course"), Field("minutes", "duration", "in seconds")]
CLEAN = "id,title,minutes\n007,Java,90\n2,Tests,45\n"
ROWS = [["007", "Java", "90"], ["2", "Tests", "45"]]


def read(content, **options):
    return read_table(content.encode() if isinstance(content, str) else content, FIELDS, **options)


def saved(book):
    output = io.BytesIO()
    book.save(output)
    return output.getvalue()


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        (CLEAN.replace(",", ";"), [2, 3]),
        (CLEAN.replace(",", "\t"), [2, 3]),
        (CLEAN.replace(",", ", "), [2, 3]),
        (CLEAN.replace("\n", "\r"), [2, 3]),
        (CLEAN.replace("\n", ",\r\n"), [2, 3]),
        ("sep=|\n" + CLEAN.replace(",", "|"), [2, 3]),
        ("Our courses\nName,Autumn list\n\n" + CLEAN, [5, 6]),
        (CLEAN.replace("90\n", "90\n\n,,\n"), [2, 5]),
        (CLEAN.replace("90\n", "90\nid,title,minutes\n"), [2, 4]),
        (CLEAN + "Total,,135\n", [2, 3]),
        (CLEAN.replace("id,title,minutes", " ID ,CourseName,DURATION_IN_SECONDS"), [2, 3]),
    ],
)
def test_files_as_people_save_them(text, numbers):
    table = read(text)
    assert [row[:3] for row in table.rows] == ROWS
    assert (table.numbers, table.columns) == (numbers, {"id": 0, "title": 1, "minutes": 2})
    assert not table.broken and not table.uneven and not table.ignored


@pytest.mark.parametrize(
    ("title", "encoding"),
    [
        ("Qualité für Señores", "cp1252"),
        ("Тестирование программ", "cp1251"),
        ("Qualité", "utf-16"),
        ("Qualité", "utf-8-sig"),
        ("Exams for ₹3199", "utf-8"),
        ("数据结构与算法", "utf-8"),
    ],
)
def test_encodings(title, encoding):
    assert read(CLEAN.replace("Java", title).encode(encoding)).rows[0][1] == title


def test_a_named_encoding_is_obeyed_or_refused():
    data = CLEAN.replace("Java", "Żółć").encode("cp1250")
    assert read(data, encoding="cp1250").rows[0][1] == "Żółć"
    with pytest.raises(Refused, match="not in the encoding utf-8"):
        read(data, encoding="utf-8")
    with pytest.raises(Refused, match="not a known encoding"):
        read(data, encoding="klingon")


def test_a_cell_of_several_lines_is_one_row():
    table = read('id,title,minutes\n1,"Java,\npart two" ,90\n2,"Clean" code,45\n')
    assert (table.numbers, [row[1] for row in table.rows]) == ([2, 3], ["Java,\npart two", "Clean code"])


@pytest.mark.parametrize("later", ["3,Go,10", '3,"Go, fast",10', '3,Go on 15",10'])
def test_an_unclosed_quote_costs_only_its_row(later):
    table = read(f'id,title,minutes\n1,"Java,90\n2,Tests,45\n{later}\n')
    assert [(row.row, "quotation mark" in row.reason) for row in table.broken] == [(2, True)]
    assert table.numbers == [3, 4]


def test_endless_unclosed_quotes_are_refused():
    with pytest.raises(Refused, match="Too many quotation marks"):
        read("id,title,minutes\n" + 'x","y\n' * 2000)


def test_ragged_rows():
    table = read(CLEAN + "3,Java, the basics,60\n4\n5,Go\n6,Rust,10\n")
    assert [row.row for row in table.broken] == [4, 5]
    assert table.numbers == [2, 3, 6, 7] and 6 in table.uneven


def test_the_user_can_map_and_unmap_columns():
    table = read("Report\n\nNr;Kurs;Name\n1;Java;Ana\n", mapping={"id": "nr", "title": "Kurs", "minutes": ""})
    assert (table.mapping, table.ignored) == ({"id": "Nr", "title": "Kurs"}, ["Name"])
    with pytest.raises(Refused, match="no column “Titel”"):
        read(CLEAN, mapping={"title": "Titel"})


def test_unknown_headers_still_give_a_table_to_map():
    table = read("Report\nNr;Kurs\n1;Java\n2;Go\n")
    assert (table.header, table.columns, len(table.rows)) == (["Nr", "Kurs"], {}, 2)


def test_a_workbook_gives_its_data_sheet_and_typed_cells():
    book = Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet("Data")
    sheet["B2"] = "Courses"
    for row in (
        ["id", "title", "minutes"],
        [7.0, "Merged", dt.time(1, 30)],
        ["007", None, dt.timedelta(hours=26, minutes=5)],
        [0.8, True, dt.date(2024, 1, 2)],
        [1, "#N/A", 1.234],
    ):
        sheet.append([None, *row])
    sheet.merge_cells("C4:C5")
    table = read(saved(book))
    assert (table.sheet, table.numbers) == ("Data", [4, 5, 6, 7])
    assert table.rows == [
        ["7", "Merged", "1:30:00"],
        ["007", "Merged", "26:05:00"],
        ["0.8", "true", "2024-01-02"],
        ["1", "#N/A", "1.234"],
    ]


def test_a_far_off_cell_is_refused_before_the_sheet_is_loaded():
    book = Workbook()
    book.active["A1"] = book.active["XFD1048576"] = "id"
    with pytest.raises(Refused, match="30,000,000 cells"):
        read(saved(book))


def test_limits_are_named(monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROWS", 2)
    monkeypatch.setattr(limits, "MAX_BYTES", 1 << 20)
    assert len(read(CLEAN).rows) == 2
    with pytest.raises(Refused, match="limit of 2 rows"):
        read(CLEAN + '3,"Go",10\n')
    with pytest.raises(Refused, match="limit of 1 MB"):
        read(b"x" * (2 << 20))
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", b" " * (2 << 20))
    with pytest.raises(Refused, match="Unpacked"):
        read(packed.getvalue())


@pytest.mark.parametrize(
    ("data", "message"),
    [(b"", "empty"), (b"\n \n", "empty"), (b"PK\x03\x04cut", "damaged"), (b"\xd0\xcf\x11\xe0", "XLS")],
)
def test_what_is_no_table(data, message):
    with pytest.raises(Refused, match=message):
        read(data)


@pytest.mark.parametrize("title", ["🙂", "🚀🎉", "a😀b", "𠮷田", "©®™", "→ ✓"])
def test_a_tiny_utf8_file_is_never_taken_for_a_code_page(title):
    assert read_table(f"id,title\n1,{title}\n".encode(), FIELDS).rows == [["1", title]]
