import json
import shutil
import stat
from zipfile import ZipFile

import pytest
from django.apps import apps

from nextrung.backup.tables import TO_JSON, _kind
from tests.browser.site import Site, site_under_test

# Through the ORM, so that it does not share the backup's way of reading.
EVERY_TABLE = """
import hashlib, json
from django.apps import apps
for model in apps.get_models(include_auto_created=True):
    if model._meta.app_label not in ("sessions", "django_tomselect"):
        plain = lambda value: bytes(value).hex() if isinstance(value, bytes | memoryview) else repr(value)
        rows = sorted(json.dumps(row, sort_keys=True, default=plain) for row in model._base_manager.values())
        print(model._meta.db_table, len(rows), hashlib.sha256(str(rows).encode()).hexdigest())
"""
AWKWARD_ROWS = r"""
Upload.objects.create(owner=Person.objects.first(), name="tab\t \\N \"é\"\n😀", content=bytes(range(256)))
Person.objects.create(pk=9000, ident="gone", name="Gone").delete()
"""
WRITE_DURING_BACKUP = """
import threading
from pathlib import Path
from django.db import connection
from nextrung.backup import writing

def join():
    Person.objects.create(ident="late", name="Late")
    connection.close()

def write_table(archive, table, original=writing._write_table):
    if table.name == "core_job":
        writer = threading.Thread(target=join)
        writer.start()
        writer.join()
    return original(archive, table)

writing._write_table = write_table
manifest = writing.back_up(Path(%r))
print(manifest.tables["lms_person"].rows, Person.objects.count())
"""


def shell(site, script):
    return site.command("shell", "-v0", "-c", script).strip()


def refusal(site, *arguments):
    done = site.run(*arguments)
    assert (done.returncode, "Traceback" in done.stderr) == (1, False), done.stderr
    return done.stderr


def altered(backup, path, name, change):
    with ZipFile(backup) as source, ZipFile(path, "w") as target:
        for member in source.namelist():
            content = source.read(member)
            target.writestr(member, json.dumps(change(json.loads(content))) if member == name else content)
    return path


@pytest.fixture
def site(tmp_path):
    with site_under_test(tmp_path / "data") as made:
        yield made


def test_the_demo_moves_to_postgresql_and_back_unchanged(demo_backup, storage, tmp_path):
    shutil.copytree(demo_backup[0].environment["NEXTRUNG_DATA_DIR"], tmp_path / "first")
    first, postgres, last = (
        Site(tmp_path / "first"),
        Site(tmp_path / "pg", **storage),
        Site(tmp_path / "last"),
    )
    shell(first, AWKWARD_ROWS)
    expected = shell(first, EVERY_TABLE).splitlines()
    assert sum(line.split()[1] != "0" for line in expected) > 40
    for source, target in [(first, postgres), (postgres, last)]:
        source.command("backup", tmp_path / "move.zip")
        target.command("restore", tmp_path / "move.zip")
        assert shell(target, EVERY_TABLE).splitlines() == expected
    for moved in (postgres, last):
        assert shell(moved, "print(Person.objects.create(ident='new', name='New').pk)") == "9001"


def test_restore_overwrites_only_when_told_to_and_all_or_nothing(site, demo_backup, tmp_path):
    backup = demo_backup[1]
    site.command("migrate")
    site.command("restore", backup)
    site.query("UPDATE lms_company SET name = 'Changed since'")
    assert "--replace" in refusal(site, "restore", backup)

    # Sound as a file, but every requirement now points to a profile that is not there.
    with ZipFile(backup) as archive:
        at = json.loads(archive.read("manifest.json"))["tables"]["lms_requirement"]["columns"].index(
            "profile_id"
        )
    dangling = altered(
        backup,
        tmp_path / "dangling.zip",
        "tables/lms_requirement.jsonl",
        lambda rows: [[*row[:at], row[at] + 10**6, *row[at + 1 :]] for row in rows],
    )
    assert "nothing was changed" in refusal(site, "restore", "--replace", dangling)
    assert site.query("SELECT name FROM lms_company") == [("Changed since",)]

    site.query(
        "INSERT INTO django_migrations (app, name, applied) VALUES ('lms', '9999_later', '2030-01-01')"
    )
    assert "newer release" in refusal(site, "export", "people")
    site.command("restore", "--replace", backup)
    assert site.query("SELECT name FROM lms_company") == [("Make-Believe Freight (fictional)",)]
    assert "Maya" in site.command("export", "people")


def test_a_bad_file_is_refused_before_anything_is_touched(demo_backup, tmp_path):
    backup, site = demo_backup[1], Site(tmp_path / "data")
    content = backup.read_bytes()
    (tmp_path / "short").write_bytes(content[:-100])
    with ZipFile(backup) as archive:
        at = archive.getinfo("tables/lms_person.jsonl").header_offset + 200
    (tmp_path / "flipped").write_bytes(content[:at] + bytes([content[at] ^ 1]) + content[at + 1 :])
    altered(backup, tmp_path / "fewer", "tables/lms_person.jsonl", lambda rows: rows[1:])
    altered(backup, tmp_path / "format", "manifest.json", lambda it: it | {"nextrung_backup": 2})
    altered(backup, tmp_path / "later", "manifest.json", lambda it: it | {"migrations": [["lms", "9999_x"]]})
    for name, cause in {
        "absent": "cannot be read",
        "short": "cut short",
        "flipped": "damaged",
        "fewer": "damaged",
        "format": "newer format",
        "later": "newer release",
    }.items():
        assert cause in refusal(site, "restore", tmp_path / name)
    assert site.query("SELECT name FROM sqlite_master") == []


def test_a_backup_is_one_private_snapshot_and_stops_no_writer(site, tmp_path):
    file = tmp_path / "out" / "backup.zip"
    assert "could not be written" in refusal(site, "backup", file)
    file.parent.mkdir()
    assert shell(site, f"exec({WRITE_DURING_BACKUP % str(file)!r}, dict(Person=Person))") == "0 1"
    assert (list(file.parent.iterdir()), stat.S_IMODE(file.stat().st_mode)) == ([file], 0o600)
    assert "left alone" in refusal(site, "backup", tmp_path / "data" / "secret_key")


def test_an_older_database_is_backed_up_as_it_is_and_migrated_when_restored(site, tmp_path):
    shell(site, "Person.objects.create(ident='old', name='Olga Old')")
    # Without this table, the database is as a release before it would have left it.
    site.command("migrate", "sessions", "zero", "--skip-checks")
    site.command("backup", tmp_path / "old.zip")
    assert "tables/django_session.jsonl" not in ZipFile(tmp_path / "old.zip").namelist()
    site.command("restore", "--replace", tmp_path / "old.zip")
    assert site.query("SELECT COUNT(*) FROM django_session") == [(0,)]
    assert site.query("SELECT name FROM lms_person") == [("Olga Old",)]


def test_an_upgrade_backs_up_first_and_keeps_three(tmp_path):
    site = Site(tmp_path)
    shell(site, "Person.objects.create(ident='old', name='Olga Old')")
    assert not (tmp_path / "backups").exists()
    site.command("migrate", "sessions", "zero", "--skip-checks")
    (tmp_path / "backups").mkdir()
    for day in "123":
        (tmp_path / "backups" / f"before-upgrade-2020010{day}-000000.zip").touch()
    site.command("export", "people")
    second, third, new = sorted((tmp_path / "backups").iterdir())
    assert ("20200102" in second.name, "20200103" in third.name) == (True, True)
    with ZipFile(new) as archive:
        assert b"Olga Old" in archive.read("tables/lms_person.jsonl")
        assert "tables/django_session.jsonl" not in archive.namelist()
    assert site.query("SELECT COUNT(*) FROM django_session") == [(0,)]


def test_every_kind_of_field_has_a_portable_form():
    as_they_are = (
        "AutoField",
        "IntegerField",
        "BooleanField",
        "FloatField",
        "CharField",
        "SlugField",
        "TextField",
        "JSONField",
    )
    kinds = {_kind(field) for model in apps.get_models() for field in model._meta.local_concrete_fields}
    assert {kind for kind in kinds if not kind.endswith(as_they_are)} <= set(TO_JSON)
