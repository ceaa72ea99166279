import csv

from lms.models import Competence, Profile, Requirement
from tests.needs import shared


def rows(name):
    with shared(f"ecf/{name}").open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def test_the_shipped_data_agrees_with_its_source(db):
    assert [(c.code, c.area, c.name, ";".join(map(str, c.levels))) for c in Competence.objects.all()] == [
        tuple(row.values()) for row in rows("competences.csv")
    ]
    assert set(Requirement.objects.values_list("profile__name", "competence__code", "level")) == {
        (row["profile"], row["competence"], int(row["level"]))
        for row in rows("profiles.csv")
        if row["competence"]
    }


def test_ranks(db):
    def ranked(name):
        return [need.competence.code for need in Profile.objects.get(name=name).requirements.all()]

    assert Profile.objects.count() == 30
    assert ranked("Developer") == ["B.1", "B.3", "B.2", "B.5", "C.4"]
    assert ranked("DevOps Expert") == ["B.2", "B.3", "B.1", "B.4", "C.2"]
