import subprocess
import sys

import pytest

from recommender.marking.stack import Stack

JAVA = Stack(["Spring Boot", "SQL"], ["B.1", "B.2", "B.3", "C.4"])


@pytest.mark.parametrize(
    ("tags", "code", "counts"),
    [
        (["Java"], "B.1", True),
        (["Hibernate"], "B.1", True),
        (["JavaScript"], "B.1", False),
        (["Java", "Android"], "B.1", False),
        (["SQL"], "B.1", False),
        ([], "B.1", False),
        (["JUnit", "Java"], "B.3", True),
        (["NUnit"], "B.3", False),
        ([], "B.3", True),
        (["Software development"], "B.3", False),
        (["Jenkins"], "B.2", True),
        (["Networking"], "C.4", False),
        (["Zorblax"], "C.4", False),
        (["Leadership"], "C.4", True),
        (["SQL"], "", True),
    ],
)
def test_what_counts_for_a_java_developer(tags, code, counts):
    assert JAVA.counts(tags, code) is counts


def test_a_role_without_a_main_language_programs_in_its_scripts():
    administrator = Stack(["SQL Server"], ["B.1", "B.2"])
    assert administrator.counts(["T-SQL"], "B.1")
    assert not administrator.counts([], "B.1")
    assert not administrator.counts(["Jenkins"], "B.2")


def test_a_profile_without_tags_takes_only_what_is_in_no_technology():
    developer = Stack([], ["B.1"])
    assert developer.counts(["Software development"], "B.1")
    assert not developer.counts(["Ruby"], "B.1")


def test_security_risk_counts_only_for_a_role_in_security():
    assert Stack([], ["E.3", "E.8"]).counts(["Cybersecurity"], "E.3")
    assert not Stack([], ["E.3", "E.2"]).counts(["Cybersecurity"], "E.3")


def test_it_can_be_imported_without_numpy():
    check = "import sys, recommender.marking.stack; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
