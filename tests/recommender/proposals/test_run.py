import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from core import jobs, language
from core.access import SYSTEM
from core.errors import Refused
from core.models import Job
from lms.models import Competence, Framework, LearningObject, Mark
from recommender.models.proposals import MarkingRules, Proposal
from recommender.proposals import actions, embeddings, job
from tests import factories
from tests.needs import need


@pytest.fixture
def embedded(db, monkeypatch):
    """Every text that goes through the real model."""
    try:
        language.embed(["Is the model here?"])
    except Refused:
        need(False, "the English embedding model")
    texts, embed = [], language.embed
    monkeypatch.setattr(language, "embed", lambda batch: texts.extend(batch) or embed(batch))
    return texts


def course(ident="kotlin", title="Kotlin Fundamentals", minutes=300, **fields):
    return factories.learning_object(ident, minutes, title=title, **fields)


def suggest(*options):
    out = StringIO()
    call_command("suggest", "--json", *options, stdout=out, stderr=StringIO())
    return {line["id"]: line for line in map(json.loads, out.getvalue().splitlines())}


def test_a_line_for_every_unmarked_object(embedded):
    course()
    course("short", minutes=20)
    course("bread", "Baking Sourdough Bread at Home")
    course("retired", retired=True)
    course("marked", teaches=["B.3:1"])
    lines = suggest()
    assert list(lines) == ["kotlin", "short", "bread", "retired"]
    first = lines["kotlin"]["competences"][0]
    assert (first["code"], first["level"] > 0, lines["kotlin"]["tags"]) == ("B.1", True, ["Kotlin"])
    assert lines["short"]["competences"][0]["level"] is None
    assert lines["bread"]["competences"] == lines["retired"]["competences"] == []
    assert (Proposal.objects.count(), Mark.objects.count()) == (3, 1)


def test_accepting_from_a_script(embedded):
    made = course()
    suggest("--accept", "60%")
    assert made.marks.filter(competence__code="B.1", proposed=True).exists()
    assert suggest() == {}
    with pytest.raises(CommandError, match="from 0 to 1"):
        suggest("--accept", "80")


def test_only_new_words_are_embedded(embedded):
    course()
    changing = course("other", "Java Fundamentals")
    first = suggest()
    assert suggest() == first
    LearningObject.objects.filter(pk=changing.pk).update(title="Python Fundamentals")
    assert suggest()["other"]["tags"] == ["Python"]
    assert embedded == ["Kotlin Fundamentals", "Java Fundamentals", "Python Fundamentals"]


def test_a_rejection_holds_until_the_words_change(embedded):
    made = course()
    suggest()
    actions.reject(made.pk, by=SYSTEM)
    LearningObject.objects.update(minutes=400)
    assert suggest()["kotlin"]["tags"] == []
    assert not Proposal.objects.waiting().exists()
    LearningObject.objects.update(description="Learn to program in Kotlin.")
    assert suggest()["kotlin"]["competences"][0]["code"] == "B.1"


def test_a_verdict_trains_the_next_run(embedded):
    def confidence():
        return sum(each["confidence"] for each in suggest()["like"]["competences"] if each["code"] == "B.1")

    made = course()
    course("like", "Kotlin Essentials")
    before = confidence()
    actions.reject(made.pk, by=SYSTEM)
    assert confidence() < before


def test_rules_apply_to_the_next_run(embedded):
    course(minutes=100)
    assert suggest()["kotlin"]["tags"] == []
    MarkingRules.objects.create(tag_minutes=60)
    assert suggest()["kotlin"]["tags"] == ["Kotlin"]


def test_a_companys_own_framework(embedded):
    framework = Framework.objects.create(slug="depot", name="Depot")
    for code, name in enumerate(
        ["Drive a forklift safely", "Fill in customs declarations", "Give first aid"]
    ):
        Competence.objects.create(framework=framework, code=str(code), name=name)
    made = course("forklift", "Driving a Forklift Safely")
    assert suggest()["forklift"]["competences"][0]["code"] == "depot/0"
    actions.accept(made.pk, by=SYSTEM)
    assert [str(mark) for mark in made.marks.all()] == ["depot/0:1"]


def test_imports_share_one_waiting_job_and_embed_nothing(embedded, tmp_path):
    for title in ("Kotlin Fundamentals", "Java Fundamentals"):
        (tmp_path / "c.csv").write_text(f"title,minutes\n{title},300\n")
        call_command("import", "catalog", tmp_path / "c.csv", stdout=StringIO(), stderr=StringIO())
    assert embedded == []
    jobs.run(Job.objects.get().pk)
    assert Job.objects.get().result["summary"] == "Proposals to review: 2."


def test_the_job_makes_way_for_other_work_and_goes_on(embedded, monkeypatch):
    monkeypatch.setattr(embeddings, "BATCH", 1)
    course()
    course("java", "Java Fundamentals")
    first = job.start(by=SYSTEM)
    jobs.start(print, "An import", by=SYSTEM)
    jobs.run(first.pk)
    assert (len(embedded), Proposal.objects.count()) == (1, 0)
    jobs.run(job.latest().pk)
    assert (len(embedded), Proposal.objects.count()) == (2, 2)


def test_without_the_model_the_page_says_which_folder_to_fill(as_user, hr, run_jobs, monkeypatch, tmp_path):
    def offline(*args, **kwargs):
        raise ConnectionError

    monkeypatch.setattr("huggingface_hub.get_hf_file_metadata", offline)
    monkeypatch.setattr("core.language.embeddings.models_dir", lambda: tmp_path)
    monkeypatch.setattr(language, "embed", lambda texts: language.fetch_model(language.ENGLISH))
    course()
    with run_jobs():
        as_user(hr).post("/marking/propose/")
    assert f"into {tmp_path}" in as_user(hr).get("/marking/").text
