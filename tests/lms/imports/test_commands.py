import json

import pytest
from django.core.management import CommandError, call_command

from lms.models import LearningObject
from tests.lms.imports.files import SAMPLES

pytestmark = pytest.mark.django_db


def test_rejected_rows_are_listed_and_fail_the_command(capsys):
    with pytest.raises(CommandError, match="--skip-rejected"):
        call_command("import", "catalog", str(SAMPLES / "udemy.csv"), "--json")
    output = capsys.readouterr()
    line = json.loads(output.out)
    assert (line["created"], line["applied"], LearningObject.objects.count()) == (4, False, 0)
    assert [(row["row"], row["column"], row["value"]) for row in line["rejected"]] == [(7, "url", "True")]
    assert "Rejected: Row 7, url" in output.err and "Ignored columns: num_subscribers" in output.err


def test_options_reach_the_import(capsys):
    arguments = ["--skip-rejected", "--provider", "Udemy", "--currency", "usd", "--map", "difficulty="]
    call_command("import", "catalog", str(SAMPLES / "udemy.csv"), *arguments, "--dry-run")
    assert not LearningObject.objects.exists()
    call_command("import", "catalog", str(SAMPLES / "udemy.csv"), *arguments)
    assert capsys.readouterr().out.splitlines()[-1] == "4 created, 0 updated, 0 unchanged, 1 rejected"
    assert set(LearningObject.objects.values_list("provider__name", "currency", "difficulty")) == {
        ("Udemy", "USD", "")
    }


def test_export_to_standard_output_or_by_the_files_name(capsys, tmp_path):
    call_command("export", "profiles")
    assert capsys.readouterr().out.startswith("profile,competence,level")
    call_command("export", "profiles", "--output", str(tmp_path / "out.XLSX"))
    assert (tmp_path / "out.XLSX").read_bytes().startswith(b"PK")


def test_a_wrong_path_is_a_message(tmp_path):
    with pytest.raises(CommandError, match="Cannot read"):
        call_command("import", "people", str(tmp_path / "missing.csv"))
    with pytest.raises(CommandError, match="Cannot write"):
        call_command("export", "people", "--output", str(tmp_path / "missing" / "out.csv"))
