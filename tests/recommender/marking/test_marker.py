from datetime import date

import pytest

from recommender.marking.inputs import Competence, Listing, Rules, Verdict
from recommender.marking.marker import newest_releases, texts_to_embed
from recommender.marking.results import DEFAULT_CONFIDENCE, Proposal, Withheld


def course(title, minutes=200, **details):
    return Listing(title, minutes=minutes, **details)


@pytest.mark.parametrize(
    ("listing", "code", "levels"),
    [
        (course("Kotlin for Absolute Beginners"), "B.1", (1,)),
        (course("The Complete Java Bootcamp: Land a Great Job", 1500), "B.1", (1, 2)),
        (course("Kotlin Fundamentals", 290), "B.1", (1, 2)),
        (course("Learning Cypress"), "B.3", (1,)),
        (course("Symfony Basics"), "B.1", (2,)),
        (course("Advanced Kotlin Programming"), "B.1", (3,)),
        (course("Introduction to Software Testing", 100), "B.3", (1,)),
        (course("Troubleshooting Basics"), "C.4", (2,)),
        (course("Project Management", 400, difficulty="Intermediate Level"), "E.2", (2, 3)),
    ],
)
def test_a_broad_course_awards_levels(propose, listing, code, levels):
    [proposal] = propose(listing)
    first = proposal.marks[0]
    assert (first.code, first.levels, first.level, first.withheld) == (code, levels, levels[-1], None)
    assert first.confidence >= DEFAULT_CONFIDENCE


@pytest.mark.parametrize(
    ("listing", "reason"),
    [
        (course("Java for Beginners", 21), Withheld.TOO_SHORT),
        (course("Java for Beginners", None), Withheld.TOO_SHORT),
        (course("What's New in Java 21"), Withheld.OVERVIEW),
        (course("Java Programmer Practice Exams"), Withheld.OVERVIEW),
        (course("Java Fundamentals, Part 7"), Withheld.NARROW),
        (course("Parsing CSV Files in Java"), Withheld.NARROW),
        (course("Java Programming with Zorblax"), Withheld.NARROW),
        (course("Programación en Java para principiantes"), Withheld.OTHER_LANGUAGE),
        (course("Java for Beginners", released=date(2012, 1, 1), provider="Acme"), Withheld.OUTDATED),
    ],
)
def test_a_doubtful_course_keeps_its_competence_and_awards_nothing(propose, listing, reason):
    [proposal] = propose(listing, newest={"Acme": date(2020, 1, 1)})
    assert (proposal.marks[0].code, proposal.marks[0].level, proposal.marks[0].withheld) == (
        "B.1",
        None,
        reason,
    )
    assert not proposal.teaches
    assert "Java" in proposal.uses


def test_nothing_above_level_three_is_awarded(propose):
    [proposal] = propose(course("Aligning IT Strategy with the Business", 900))
    assert (proposal.marks[0].code, proposal.marks[0].withheld) == ("A.1", Withheld.ABOVE_COURSES)


@pytest.mark.parametrize(
    ("listing", "rules"),
    [
        (course("Java for Beginners", 30), Rules(level_minutes={1: 20, 2: 120, 3: 180})),
        (course("What's New in Java 21"), Rules(skip_overviews=False, skip_narrow=False)),
        (course("Parsing CSV Files in Java"), Rules(skip_narrow=False)),
        (course("Java for Beginners", released=date(2012, 1, 1)), Rules(max_age_years=None)),
    ],
)
def test_rules_can_be_relaxed(propose, listing, rules):
    newest = {"": date(2020, 1, 1)}
    assert propose(listing, newest=newest)[0].marks[0].level is None
    assert propose(listing, newest=newest, rules=rules)[0].marks[0].level is not None


@pytest.mark.parametrize(
    "title", ["Spring Flowers in Oil Paint", "Baking with a Pastry Chef", "Photoshop Basics"]
)
def test_a_course_outside_ecf_gets_nothing(propose, title):
    assert propose(course(title)) == [Proposal()]


def test_tags_come_back_in_the_companys_spelling(propose):
    golang, photoshop = propose(
        course("Go Fundamentals"), course("Photoshop Basics"), company_tags=["golang", "photoshop"]
    )
    assert (golang.teaches, photoshop.teaches) == (("golang",), ("photoshop",))


def test_a_framework_brings_its_language(propose):
    [proposal] = propose(course("Spring Fundamentals", description="Build Java applications."))
    assert (proposal.teaches, proposal.uses) == (("Spring Framework",), ("Java",))


def test_a_language_taught_for_a_purpose_is_programming_too(propose):
    [proposal] = propose(course("SQL for Data Science", 600))
    assert [mark.code for mark in proposal.marks[:2]] == ["D.7", "B.1"]


def test_only_competences_in_play_are_proposed(propose):
    [proposal] = propose(course("Java for Beginners"), competences=[Competence("E.2", (2, 3))])
    assert proposal.marks == ()


def test_a_companys_framework_is_marked_from_its_statements(propose):
    kitchen = [
        Competence("kitchen/1", (1, 2), "Bake bread and pastries", "kitchen"),
        Competence("kitchen/2", (1, 2), "Keep food safe and the kitchen hygienic", "kitchen"),
    ]
    titles = ["Bread Baking for Beginners", "Advanced Food Hygiene and Safety", "Java for Beginners"]
    found = propose(*map(course, titles), competences=kitchen)
    assert [[(mark.code, mark.level) for mark in each.marks] for each in found] == [
        [("kitchen/1", 1)],
        [("kitchen/2", 2)],
        [],
    ]


def test_verdicts_teach_about_similar_objects_and_leave_others_alone(propose):
    judged = [
        course(f"Terraform {topic}") for topic in ("Modules", "State", "Basics", "Workspaces", "Providers")
    ]
    verdicts = [Verdict(each, code, code == "C.5") for each in judged for code in ("B.4", "C.5")]
    unseen = course("Terraform Variables"), course("Java for Beginners")
    assert [each.marks[0].code for each in propose(*unseen)] == ["B.4", "B.1"]
    assert [each.marks[0].code for each in propose(*unseen, verdicts=verdicts)] == ["C.5", "B.1"]


def test_a_rejected_mark_is_never_proposed_again_unless_later_accepted(propose):
    java = course("Java for Beginners")
    rejected, accepted = Verdict(java, "B.1", False), Verdict(java, "B.1", True)
    assert "B.1" not in [mark.code for mark in propose(java, verdicts=[rejected])[0].marks]
    assert propose(java, verdicts=[rejected, accepted])[0].marks[0].code == "B.1"


def test_style_follows_the_listings_own_words(propose):
    doing, thinking, silent = propose(
        course("Hands-On Java Workshop"), course("Theory and Principles of Programming"), course("Java")
    )
    assert doing.style.activist == 5 > doing.style.theorist
    assert thinking.style.theorist == 5 > thinking.style.activist
    assert silent.style is None


def test_empty_and_huge_listings_are_marked_like_any_other(propose):
    empty, huge = propose(Listing(""), course("Java " * 10_000, description="Python " * 100_000))
    assert all(mark.level is None for mark in empty.marks)
    assert huge.marks[0].code == "B.1"
    assert propose() == []


def test_texts_change_only_with_what_is_read():
    listing = course("Java  Basics", description="Learn it.", skills=("Java", "Java"))
    assert listing.texts == ("Java Basics", "Java Basics. Learn it.. Java")
    assert texts_to_embed([course("Java Basics", 10), course("Java Basics", 500)]) == ["Java Basics"]


def test_a_release_in_the_future_is_not_a_providers_newest():
    listings = [course("A", released=date(year, 1, 1), provider="Acme") for year in (2019, 2091, 2015)]
    assert newest_releases(listings, today=date(2024, 1, 1)) == {"Acme": date(2019, 1, 1)}
