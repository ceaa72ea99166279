"""Files that are past a limit, each in the shape that costs a reader most."""

import io
import struct
import zipfile

import docx
import openpyxl

MB = 1024 * 1024
SHEET, BODY = "xl/worksheets/sheet1.xml", "word/document.xml"


def _saved(document):
    file = io.BytesIO()
    document.save(file)
    return file


def _repacked(document, name, chunks):
    packed = io.BytesIO()
    with (
        zipfile.ZipFile(_saved(document)) as source,
        zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as target,
    ):
        for other in set(source.namelist()) - {name}:
            target.writestr(other, source.read(other))
        with target.open(name, "w") as part:
            part.writelines(chunks)
    return packed.getvalue()


def _understated(archive):
    """The same archive, whose directory says that its last part is small."""
    entry = archive.rindex(b"PK\x01\x02")
    return archive[: entry + 24] + struct.pack("<I", 1000) + archive[entry + 28 :]


def _sheet(rows):
    head = b'<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><sheetData>'
    return _repacked(openpyxl.Workbook(), SHEET, [head, *rows, b"</sheetData></worksheet>"])


def _word(body):
    head = b'<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>'
    return _repacked(docx.Document(), BODY, [head, *body, b"</w:body></w:document>"])


def _cell(name):
    return b'<row><c r="%s"><v>1</v></c></row>' % name


FILES = {
    "large.csv": lambda: b"x" * (201 * MB),
    "rows.csv": lambda: b"id,title\n" + b"1,a\n" * 1_000_001,
    "quoted-rows.csv": lambda: b"id,title\n" + b'1,"a"\n' * 15_000_000,
    "columns.csv": lambda: b"id,title" + b",ab" * 2_000 + b"\n",
    "line.csv": lambda: b"id,title\n1," + b"a" * 10_000_001,
    "unpacked.xlsx": lambda: _sheet([b" " * MB] * 201),
    "understated.xlsx": lambda: _understated(_sheet([b" " * MB] * 900)),
    "far-cell.xlsx": lambda: _sheet([_cell(b"A1"), _cell(b"XFD1048576")]),
    "deep.json": lambda: b'{"CFDocument":' + b"[" * 1_000_000,
    "values.json": lambda: b'{"CFDocument":{},"CFItems":[' + b"{}," * 20_000_000 + b"{}]}",
    "unpacked.docx": lambda: _word([b" " * MB] * 41),
    "understated.docx": lambda: _understated(_word([b" " * MB] * 900)),
    "paragraphs.docx": lambda: _word([b"<w:p/>" * 6_000_000]),
    "statements.txt": lambda: b"Explain a\n" * 500_000,
    "lines.csv": lambda: b'"a"\n' * 10_000_000,
}
