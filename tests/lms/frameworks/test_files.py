import csv
import io
import json
import uuid
from dataclasses import replace

import pytest
from django.core.management import CommandError, call_command
from hypothesis import given
from hypothesis import strategies as st

from core.access import SYSTEM
from core.errors import Refused
from lms import imports
from lms.frameworks import FORMATS, Node, Outline, load, moodle, store
from lms.models import ECF, Competence, Framework, LevelRecord, Mark, Requirement
from tests.lms.imports import files
from tests.needs import shared

# Competences created and rows rejected.
REAL = {
    "moodle_oecd_core.csv": (64, 0),
    "moodle_cefr_stem.csv": (66, 0),
    "moodle_cefr_de.csv": (26, 0),
    "moodle_dcg_fr.csv": (817, 29),
    "case_opensalt_sample.json": (16, 0),
    "case_act_math.json": (28, 0),
}


def moodle_file(*rows, name="Data", ident="data"):
    """Rows are parent, ID, short name and description."""
    text = io.StringIO()
    head = ["", ident, name, "", "1", *[""] * 7, "1", ""]
    csv.writer(text).writerows([moodle.HEADER, head, *([*row, *[""] * (14 - len(row))] for row in rows)])
    return text.getvalue()


def case_file(items, links):
    associations = [
        {"associationType": "isChildOf", "originNodeURI": {"identifier": child}}
        | {"destinationNodeURI": {"identifier": parent}, "sequenceNumber": number}
        for child, parent, number in links
    ]
    items = [{"identifier": key, "fullStatement": f"Do {key}", "humanCodingScheme": key} for key in items]
    document = {"identifier": "doc", "title": "Data"}
    return json.dumps({"CFDocument": document, "CFItems": items, "CFAssociations": associations})


def read(content):
    data = content.encode() if isinstance(content, str) else content
    return imports.parse("framework", data, imports.Options())


def shape(outline):
    nodes = [replace(node, ident="", levels=node.levels or (1,)) for node in outline.tidied().nodes]
    return outline.name, outline.tidied().description, nodes


def newest():
    return Framework.objects.latest("pk")


@pytest.mark.parametrize("name", REAL)
def test_real_files_import_and_survive_both_formats(db, name):
    path = shared(f"frameworks/{name}")
    plan = files.load("framework", path, skip_rejected=True)
    assert (plan.created, len(plan.rejected)) == REAL[name]
    assert not files.load("framework", path, skip_rejected=True).changes_anything
    outline = load(newest())
    exports = [FORMATS[format].write(outline) for format in ("moodle", "case")]
    for content in exports:
        again = files.load("framework", content)
        assert (again.unchanged, again.changes_anything) == (plan.created, False)
    for content in exports:
        newest().delete()
        assert files.load("framework", content).created == plan.created
        assert shape(load(newest())) == shape(outline)


@pytest.mark.parametrize("format", ["moodle", "case"])
def test_ecf_comes_back_unchanged_and_cannot_be_overwritten(db, capsysbinary, format):
    call_command("export", "framework", "E-CF", "--format", format)
    content = capsysbinary.readouterr().out
    assert files.counts(files.load("framework", content)) == (0, 0, 41)
    assert shape(read(content).outline) == shape(load(Framework.objects.get(slug=ECF)))
    with pytest.raises(Refused, match="cannot be changed"):
        files.load("framework", content.replace(b"Testing", b"Guessing"))


WORDS = st.sampled_from(
    ["1.1", "1.10", "0", "id:1", "=A1", "'-", "<b>", "&lt;", ";", '"', "é", "…", "x" * 95, "\\"]
)
TEXTS = st.lists(WORDS, min_size=1, max_size=2).map(" ".join)


@st.composite
def outlines(draw):
    codes = draw(st.lists(TEXTS, min_size=1, max_size=6, unique=True))
    nodes = [
        Node(
            code,
            draw(TEXTS),
            "\n".join(draw(st.lists(TEXTS, max_size=2))),
            draw(st.sampled_from([None, *codes[:place]])),
            draw(st.sampled_from([(1,), (2, 3), (1, 10)])),
        )
        for place, code in enumerate(codes)
    ]
    return Outline(draw(TEXTS), draw(TEXTS), tuple(nodes), draw(TEXTS))


@given(outlines(), st.sampled_from(["moodle", "case"]))
def test_any_outline_reads_back(outline, format):
    reading = read(FORMATS[format].write(outline))
    assert reading.rejected == []
    assert shape(reading.outline) == shape(outline)


@given(outlines())
def test_moodle_would_keep_every_row(outline):
    _, head, *rows = csv.reader(io.StringIO(moodle.write(outline).decode()))
    ids = [row[1] for row in rows]
    assert head[12] == "1" and len(set(ids)) == len(outline.nodes)
    for row in (head, *rows):
        assert len(row) == 14 and row[0] in ("", *ids)
        assert all(0 < len(cell) <= 100 and "<" not in cell for cell in row[1:3])
        assert not row[1].replace(".", "").isdigit()
        if row is head or row[5]:
            values = json.loads(row[6])[1:]
            assert sum(value["scaledefault"] for value in values) == 1
            assert [value["id"] for value in values] == list(range(2, len(row[5].split(",")) + 1))


def test_case_objects_have_their_required_keys_and_no_others():
    outline = Outline("Data", nodes=(Node("1", "Use SQL"), Node("2", "Join", parent="1")), ident="data")
    package = json.loads(FORMATS["case"].write(outline))
    common = {"identifier", "uri", "lastChangeDateTime"}
    assert set(package["CFDocument"]) == common | {"creator", "title"}
    assert set(package["CFItems"][0]) == common | {"fullStatement", "humanCodingScheme"}
    links = package["CFAssociations"]
    assert set(links[0]) == common | {
        "associationType",
        "sequenceNumber",
        "originNodeURI",
        "destinationNodeURI",
    }
    assert [link["destinationNodeURI"]["identifier"] for link in links] == [
        package["CFDocument"]["identifier"],
        package["CFItems"][0]["identifier"],
    ]
    assert all(
        str(uuid.UUID(each["identifier"])) == each["identifier"] for each in package["CFItems"] + links
    )
    assert FORMATS["outline"].write(outline) == b"Use SQL\n  Join\n"
    assert FORMATS["list"].write(outline) == b"Use SQL\nJoin\n"


def test_the_statement_comes_from_the_description_where_the_short_name_will_not_do():
    long = "Weigh the options " * 7 + "and decide"
    content = moodle_file(
        ("", "a", "A1 (i)", "<p>Can ask &amp;\nanswer</p><script>x</script><p>More</p>"),
        ("", "3.2", "3.2", "Joins tables"),
        ("", "c", f"{long[:97]}...", f"<p>{long}</p>"),
        ("", "d", "SQL", "A language"),
    )
    assert [(node.text, node.description) for node in read(content).outline.nodes] == [
        ("A1 (i): Can ask & answer", "More"),
        ("Joins tables", ""),
        (long, ""),
        ("SQL", "A language"),
    ]


def test_the_older_layout_of_twelve_columns():
    rows = [
        row[:10] + row[12:] for row in csv.reader(io.StringIO(moodle_file(("a", "b", "B"), ("", "a", "A"))))
    ]
    outline = read("\n".join(map(";".join, rows))).outline
    assert [(node.code, node.parent) for node in outline.nodes] == [("a", None), ("b", "a")]


def test_faulty_rows_are_named_and_the_rest_can_be_taken(db):
    rows = [("", "a", "First"), ("", "a", "Second"), ("x", "b", "B"), ("b", "c", "C")]
    content = moodle_file(*rows, ("e", "d", "D"), ("d", "e", "E"), ("f", "f", "F"), ("", "g", ""))
    assert {row: reason for (row, _), reason in files.rejections("framework", content).items()} == {
        3: "Row 4 has the same ID. Give each its own.",
        5: "This parent is not in the file.",
        6: "Its parent, in row 5, is rejected.",
        7: "Its parents form a cycle that leads back to it.",
        8: "Its parents form a cycle that leads back to it.",
        9: "It is its own parent.",
        10: "This competence has no name or statement.",
    }
    with pytest.raises(imports.RowsRejected):
        files.load("framework", content)
    assert Framework.objects.count() == 1
    assert files.load("framework", content, skip_rejected=True).created == 1


def test_case_order_and_faults():
    links = [("a", "doc", "10"), ("b", "doc", 9), ("c", "gone", None), ("d", "e", 1), ("e", "d", 1)]
    reading = read(case_file("abcdef", [*links, ("f", "a", 1), ("f", "b", 1)]))
    assert [(node.code, node.parent) for node in reading.outline.nodes] == [
        ("b", None),
        ("a", None),
        ("f", "a"),
    ]
    assert sorted(row.row for row in reading.rejected) == [3, 4, 5]
    assert [row.row for row in reading.flags] == [6]


def test_a_newer_file_retires_what_it_lacks_unless_it_has_faulty_rows(db):
    files.load("framework", moodle_file(("", "a", "A"), ("", "b", "B")))
    files.load("framework", moodle_file(("", "a", "A"), ("x", "b", "B")), skip_rejected=True)
    assert len(load(newest()).nodes) == 2
    plan = files.load("framework", moodle_file(("", "a", "A"), name="Renamed"))
    assert "retires it: b" in plan.warnings[0]
    assert (newest().slug, newest().name, len(load(newest()).nodes)) == ("data", "Renamed", 1)


def test_an_unrelated_framework_with_the_same_moodle_id_is_kept_apart(db):
    files.load("framework", moodle_file(("", "1", "Use SQL"), ident="1"))
    files.load("framework", moodle_file(("", "1", "Bake bread"), ident="1", name="Baking"))
    assert set(Competence.objects.filter(code="1").values_list("name", flat=True)) == {
        "Use SQL",
        "Bake bread",
    }


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "neither"),
        ("id,name\n1,SQL", "neither"),
        (",".join(moodle.HEADER), "must name the framework"),
        (moodle_file(), "at least one"),
        ('{"CFDocument": ', "not valid JSON"),
        ("[1]", "no CFDocument"),
        ('{"CFDocument": {}, "CFItems": 3}', "must be a list"),
        ("[" * 60 + "]" * 60, "nested deeper"),
        ("[" * 100_000, "nested deeper"),
        (
            moodle_file(*[(f"n{n - 1}" if n else "", f"n{n}", "A") for n in range(5000)]),
            "deeper than the limit",
        ),
    ],
    ids=lambda value: value[:20],
)
def test_unusable_files_are_refused(db, content, message):
    with pytest.raises(Refused, match=message):
        files.load("framework", content)


@pytest.mark.parametrize("code", ["a;b", "unit:1", "a/b", "A1 (i)", "part level 2", "1.", "a,b", 'a|"b'])
def test_any_code_works_in_the_table_files(employee, code):
    store(Outline("Data", nodes=(Node(code, "Use SQL"),)), by=SYSTEM)

    def table(*rows):
        text = io.StringIO()
        csv.writer(text).writerows(rows)
        return text.getvalue()

    reference = f"data/{code}"
    files.load("profiles", table(("profile", "competence", "level"), ("Analyst", reference, 1)))
    files.load("levels", table(("person", "competence", "level"), (employee.ident, reference, 1)))
    files.load(
        "catalog", table(("id", "title", "minutes", "competences"), ("c", "SQL", 5, f"{reference}:1;B.1:2"))
    )
    files.load("catalog", table(("id", "competences"), ("c", reference)))
    for model in (Requirement, LevelRecord, Mark):
        assert model.objects.filter(competence__code=code).count() == 1
    for kind in ("profiles", "levels", "catalog"):
        assert not files.load(kind, files.export_table(kind, by=SYSTEM)).changes_anything


def test_the_export_command(db, tmp_path):
    call_command("export", "framework", "ecf", "--output", str(tmp_path / "ecf.json"))
    assert len(json.loads((tmp_path / "ecf.json").read_bytes())["CFItems"]) == 41
    for arguments, status in ((["framework"], 2), (["people", "ecf"], 2), (["framework", "none"], 1)):
        with pytest.raises(CommandError) as error:
            call_command("export", *arguments)
        assert error.value.returncode == status
