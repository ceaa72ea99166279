import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from core import registry, stamps
from core.access import SYSTEM
from core.errors import NotAllowed, Refused
from core.models import AuditEntry
from lms.exports import export_table
from lms.imports import RowsRejected
from lms.models import CATALOGUE, LearningObject, Profile
from tests import factories
from tests.lms.imports.files import SAMPLES, counts, load

pytestmark = pytest.mark.django_db

SIZES = {"catalog": 4, "profiles": 6, "people": 4, "levels": 4}


@pytest.fixture(params=SIZES)
def kind(request):
    if request.param == "levels":
        load("people", SAMPLES / "people.csv")
    return request.param


def test_a_dry_run_counts_the_same_and_stores_nothing(kind):
    before = export_table(kind, by=SYSTEM)
    preview = load(kind, SAMPLES / f"{kind}.csv", dry_run=True)
    assert export_table(kind, by=SYSTEM) == before
    assert counts(preview) == counts(load(kind, SAMPLES / f"{kind}.csv")) == (SIZES[kind], 0, 0)


def test_importing_twice_changes_nothing(kind):
    load(kind, SAMPLES / f"{kind}.csv")
    before = stamps.read(), AuditEntry.objects.count()
    assert counts(load(kind, SAMPLES / f"{kind}.csv")) == (0, 0, SIZES[kind])
    assert (stamps.read(), AuditEntry.objects.count()) == before


@pytest.mark.parametrize("xlsx", [False, True])
def test_importing_an_export_changes_nothing(kind, xlsx, administrator):
    load(kind, SAMPLES / f"{kind}.csv")
    odd = {"title": "=cmd  two\xa0spaces", "description": "One\r\nTwo ", "rating": 0, "language": "en-GB"}
    factories.learning_object("-1", None, ["B.1:2", "C, C++"], ["a;b"], activist=10 / 3, price=0, **odd)
    factories.learning_object(
        minutes=2080, minutes_estimated=True, skills="a;b", rating=4.25, difficulty="None"
    )
    Profile.objects.create(name="Nothing yet", threshold="66.67")
    factories.holds(administrator, "B.1:1", "B.1:2", "Java")
    plan = load(kind, export_table(kind, by=SYSTEM, xlsx=xlsx))
    assert (plan.created, plan.updated, plan.ignored) == (0, 0, []) and plan.unchanged


def test_one_bad_row_stops_all_unless_skipped(kind):
    sample = (SAMPLES / f"{kind}.csv").read_text()
    before = export_table(kind, by=SYSTEM)
    with pytest.raises(RowsRejected, match=f"Row {SIZES[kind] + 2}"):
        load(kind, sample + "stray\n")
    assert export_table(kind, by=SYSTEM) == before
    assert load(kind, sample + "stray\n", skip_rejected=True).created == SIZES[kind]


def test_only_hr_imports_and_exports(kind, employee):
    with pytest.raises(NotAllowed):
        load(kind, SAMPLES / f"{kind}.csv", employee, dry_run=True)
    with pytest.raises(NotAllowed):
        export_table(kind, by=employee)


def test_a_file_of_something_else_names_the_missing_column(kind):
    with pytest.raises(Refused, match=r"no column for .*Its columns are: colour, size"):
        load(kind, "colour,size\nred,4\n")


def test_an_import_is_audited_stamped_and_announced(hr, monkeypatch):
    heard = []
    monkeypatch.setattr(registry, "after_import", [lambda *arguments: heard.append(arguments)])
    load("catalog", "id,title\n1,Java\n", hr)
    before = stamps.read()[CATALOGUE]
    load("catalog", "id,minutes\n1,90\n", hr)
    entry = AuditEntry.objects.first()
    assert (entry.actor, entry.verb, entry.changes["updated"]) == (hr, "imported catalog", 1)
    assert heard == [("catalog", hr)] * 2 and stamps.read()[CATALOGUE] != before


def test_a_failure_while_writing_stores_nothing(monkeypatch):
    monkeypatch.setattr(registry, "after_import", [lambda *arguments: 1 / 0])
    with pytest.raises(ZeroDivisionError):
        load("catalog", SAMPLES / "catalog.csv")
    assert not LearningObject.objects.exists()


def test_queries_do_not_grow_with_rows():
    def queries(size):
        rows = "".join(f"{n},T{n},P{size}{n},K{n},B.1:1,tag{size}{n}\n" for n in range(size))
        with CaptureQueriesContext(connection) as captured:
            load("catalog", "id,title,provider,course,competences,tags\n" + rows)
        return len(captured)

    assert queries(3) == queries(200)


def test_two_columns_of_one_name_need_a_choice():
    text = "id,title,title\n1,Java,Kotlin\n"
    with pytest.raises(Refused, match="Two columns"):
        load("catalog", text)
    assert load("catalog", text, mapping={"title": "title (2)"}).sample == [{"id": "1", "title": "Kotlin"}]
