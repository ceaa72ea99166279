from django.urls import reverse

from lms.models import Competence, Framework, Profile
from tests import factories


def form_data(*rows, **fields):
    data = {"name": "Ours", "threshold": 80, "form-TOTAL_FORMS": len(rows), "form-INITIAL_FORMS": 0, **fields}
    for place, (code, values) in enumerate(rows):
        row = {"competence": factories.competence(code).pk, **values}
        data |= {f"form-{place}-{name}": value for name, value in row.items()}
    return data


def test_editing_reorders_removes_and_makes_tags(hr, as_user):
    profile = factories.profile(asks=["B.1:3", "B.2:2", "B.3:2"])
    data = form_data(
        ("B.1", {"level": 2, "rank": 3, "stack": ["zig"]}),
        ("B.2", {"level": 2, "rank": 2, "DELETE": "on"}),
        ("B.3", {"level": 2, "rank": 1, "mandatory": "on"}),
        tag_names=["Zig"],
    )
    page = as_user(hr).post(reverse("edit_profile", args=[profile.pk]), data, follow=True)
    assert list(map(str, profile.requirements.all())) == ["B.3:2 (rank 1, mandatory)", "B.1:2 (rank 2, Zig)"]
    assert "Testing, level 2" in page.text


def test_an_undefined_level_or_a_repeat_stores_nothing(hr, as_user):
    client, row = as_user(hr), ("B.2", {"level": 2, "rank": 1})
    assert (
        "valid choice"
        in client.post(reverse("new_profile"), form_data(("B.2", {"level": 1, "rank": 1}))).text
    )
    assert "only once" in client.post(reverse("new_profile"), form_data(row, row)).text
    assert not Profile.objects.filter(name="Ours").exists()


def test_a_copy_leaves_its_source_alone(hr, as_user):
    source = factories.profile("Source", asks=["B.1:3", "B.3:2"])
    url = reverse("copy_profile", args=[source.pk])
    assert "Source (copy)" in as_user(hr).get(url).text
    as_user(hr).post(url, form_data(("B.1", {"level": 1, "rank": 1})))
    assert (source.requirements.count(), Profile.objects.get(name="Ours").requirements.count()) == (2, 1)


def test_stacks_are_preselected_until_someone_clears_them(hr, as_user):
    client = as_user(hr)
    url = reverse("edit_profile", args=[factories.profile(asks=["B.1:3", "B.2:2", "Java"]).pk])
    assert [row["stack"].value() for row in client.get(url).context["rows"]] == [["Java"], []]
    client.post(url, form_data(("B.1", {"level": 3, "rank": 1}), tag_names=["Java"]))
    assert [row["stack"].value() for row in client.get(url).context["rows"]] == [[]]


def test_a_framework_is_browsed_by_branch_and_searched_whole(employee, as_user):
    framework, client = Framework.objects.create(slug="own", name="Own"), as_user(employee)
    root = Competence.objects.create(framework=framework, code="1", name="Trunk")
    Competence.objects.create(framework=framework, code="1.1", name="Twig", parent=root)
    assert "Twig" not in client.get(reverse("competences"), {"framework": framework.pk}).text
    assert "Twig" in client.get(reverse("competences"), {"q": "1.1"}).text
    assert "Twig" in client.get(reverse("competence", args=[root.pk])).text
