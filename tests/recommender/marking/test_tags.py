import pytest

from recommender.marking import tags
from recommender.marking.inputs import Listing
from recommender.marking.reading import read
from recommender.marking.vocabulary import shipped, technology_of, with_tags


def found(finder, title, description="", company_tags=(), technical=True):
    reading = read(Listing(title, description), with_tags(company_tags))
    return {technology.name for technology in finder(reading, technical)}


@pytest.mark.parametrize(
    ("title", "names"),
    [
        ("JavaScript Closures", {"JavaScript"}),
        ("Java, C#, C++ and C", {"Java", "C#", "C++", "C"}),
        ("ASP.NET and .NET", {"ASP.NET", ".NET"}),
        ("Objective-C Blocks", {"Objective-C"}),
        ("React Native Navigation", {"React Native"}),
        ("Concurrency in Go", {"Go"}),
        ("Go Beyond Spreadsheets", set()),
        ("Get Ready to Go", set()),
        ("Plots with R", {"R"}),
        ("Funding of R&D", set()),
        ("Talking to C-Suite Leaders", set()),
        ("Access Control Lists", set()),
        ("Queries in Access 2016", {"Microsoft Access"}),
    ],
)
def test_names_are_told_apart(title, names):
    assert found(tags.used, title) == names


def test_a_plain_word_is_a_technology_only_in_a_technical_course():
    assert found(tags.used, "Spring Cleaning", technical=False) == set()
    assert found(tags.used, "Dependency Injection", "Due in spring.") == set()
    assert found(tags.used, "Dependency Injection", "We use Spring.") == {"Spring Framework"}


def test_a_passing_mention_does_not_count_once_the_title_names_the_setting():
    assert found(tags.used, "Generics in Java", "They resemble those of C#.") == {"Java"}
    assert found(tags.used, "Generics", "The examples are in C#.") == {"C#"}


@pytest.mark.parametrize(
    ("title", "names"),
    [
        ("Kotlin Fundamentals", {"Kotlin"}),
        ("Kotlin for Java Developers", {"Kotlin"}),
        ("HTML, CSS and JavaScript", {"HTML", "CSS", "JavaScript"}),
        ("Docker and Kubernetes", {"Docker", "Kubernetes"}),
        ("Continuous Integration with Jenkins", {"Jenkins"}),
        ("Test Automation with Selenium in C#", {"Selenium"}),
        ("Your First Spring Boot App", {"Spring Boot", "Spring Framework"}),
        ("The Ultimate Rust Course: Ownership Without Tears", {"Rust"}),
        ("Java Fundamentals: Collections", set()),
        ("Java: JSON Fundamentals", set()),
        ("Java Web Fundamentals", set()),
        ("TDD with Spring", set()),
        ("Spring Security Fundamentals", set()),
        ("JavaScript Fundamentals for ES6", set()),
        ("Advanced Java", set()),
    ],
)
def test_a_tag_is_taught_only_as_the_subject(title, names):
    assert found(tags.taught, title) == names


def test_a_companys_own_tags_are_found():
    assert found(tags.taught, "Zorblax Basics", company_tags=["Zorblax"]) == {"Zorblax"}
    assert found(tags.taught, "Spring Security Basics", company_tags=["Spring Security"]) == {
        "Spring Security"
    }


@pytest.mark.parametrize(
    ("tag", "name"),
    [("GOLANG", "Go"), ("Java 17", "Java"), ("spring", "Spring Framework"), ("React (library)", "React")],
)
def test_tags_are_recognised_however_spelt(tag, name):
    assert technology_of(tag).name == name


def test_the_vocabulary_holds_together():
    known = shipped().technologies
    assert {implied for each in known.values() for implied in each.implies} <= known.keys()
    assert [name for name, each in known.items() if technology_of(name) != each] == []
