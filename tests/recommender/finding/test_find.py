import pytest
from django.urls import reverse

from tests import factories
from tests.recommender.ranking import paper
from tests.recommender.views.reading import text


@pytest.fixture
def find(as_user, employee):
    factories.learning_object(
        "java", 120, ["B.1:2", "Java"], title="<b>Streams</b>", price=50, language="en-GB"
    )
    factories.learning_object("js", 30, ["B.1:1"], uses=["Java"], title="JavaScript testing", price=0)
    factories.learning_object("sharp", None, title="C# basics", language="de")
    factories.learning_object("old", 10, ["B.1:2", "Java"], title="Java", retired=True)
    return lambda **query: as_user(employee).get(reverse("find_course"), query)


def idents(response):
    return sorted(row["object"].ident for row in response.context["rows"])


def test_the_page_reproduces_table_3(papers_learner, as_user):
    page = as_user(papers_learner).get(reverse("find_course"), {"by": "style"})
    assert [(row["object"].ident, float(row["utility"])) for row in page.context["rows"]] == paper.RANKED
    assert "3.25 out of 5 Activist 1.06 Reflector 0.43 Theorist 0.10 Pragmatist 1.67" in text(page)


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ({"by": "electre", "page": "99"}, ["java", "js", "sharp"]),
        ({"q": "JAVA"}, ["java"]),
        ({"q": "javas"}, ["java"]),
        ({"q": "javascr tests"}, ["js"]),
        ({"q": "c#"}, ["sharp"]),
        ({"q": "%", "by": "electre"}, []),
        ({"hours": "0.5"}, ["js"]),
        ({"price": "0"}, ["js"]),
        ({"language": "en"}, ["java"]),
    ],
)
def test_words_and_filters(find, query, expected):
    assert idents(find(**query)) == expected


@pytest.mark.parametrize("method", ["overall", "style", "electre"])
def test_what_teaches_the_word_comes_before_what_mentions_it(find, method):
    factories.learning_object("a-clip", 25, uses=["Java"], title="Java: JSON binding", price=0)
    page = find(q=" JAVA", by=method)
    assert [row["object"].ident for row in page.context["rows"]] == ["java", "a-clip"]
    assert "The offer that teaches “JAVA” comes first" in text(page)


def test_a_rung_or_a_tag_finds_what_teaches_it(find):
    page = find(rung=f"{factories.competence('B.1').pk}:2")
    assert idents(page) == idents(find(tag=factories.tag("Java").pk)) == ["java"]
    assert "&lt;b&gt;Streams" in page.content.decode()


def test_unread_languages_show_only_on_request(find, employee):
    employee.unread_languages = ["de"]
    employee.save()
    assert idents(find()) == ["java", "js"]
    assert idents(find(language="de")) == ["sharp"]


@pytest.mark.parametrize(
    "query",
    [{"hours": "-1"}, {"price": "nan"}, {"tag": "9" * 30}, {"rung": "x"}, {"by": "luck"}, {"q": "\0"}],
)
def test_a_bad_request_is_explained(find, query):
    assert f'role="alert" id="id_{next(iter(query))}_error"' in find(**query).content.decode()


def test_an_empty_catalogue_says_what_comes_next(as_user, employee):
    assert "No courses are on offer yet" in text(as_user(employee).get(reverse("find_course")))
