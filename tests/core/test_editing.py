import pytest

from core import editing, stamps
from core.errors import NotAllowed, Refused
from core.models import AuditEntry
from lms.models import CATALOGUE, PROFILES, LearningObject, Person, Provider
from tests import factories


class ProviderForm(editing.RecordForm):
    class Meta:
        model = Provider
        fields = ["name"]


def test_a_change_is_audited_with_before_and_after(hr, employee):
    editing.update(employee, hr, department="Sales", activist=90)
    entry = AuditEntry.objects.get()
    assert (entry.actor, entry.subject, entry.verb) == (hr, employee, "changed")
    assert entry.changes == {"fields": {"department": ["", "Sales"]}}


def test_hr_can_neither_edit_nor_make_nor_unmake_an_administrator(hr, administrator, employee):
    for person, values in [
        (administrator, {"email": "mine@example.com"}),
        (employee, {"is_superuser": True}),
        (Person.objects.get(pk=administrator.pk), {"is_superuser": False}),
    ]:
        with pytest.raises(NotAllowed):
            editing.update(person, hr, **values)
    assert list(Person.objects.filter(is_superuser=True).values_list("name", flat=True)) == ["Ada Admin"]


def test_the_second_of_two_editors_is_stopped(hr):
    Provider.named("Old")
    seen = ProviderForm(instance=Provider.objects.get()).initial["seen"]

    def submit(name):
        form = ProviderForm({"name": name, "seen": seen}, instance=Provider.objects.get())
        assert form.is_valid()
        editing.save_form(form, hr)

    submit("First")
    with pytest.raises(Refused, match="Someone else changed"):
        submit("Second")
    assert Provider.objects.get().name == "First"


@pytest.mark.parametrize(
    ("stamp", "write"),
    [
        (CATALOGUE, lambda made, profile: made.save()),
        (CATALOGUE, lambda made, profile: made.delete()),
        (CATALOGUE, lambda made, profile: LearningObject.objects.update(minutes=5)),
        (CATALOGUE, lambda made, profile: LearningObject.objects.bulk_update([made], ["minutes"])),
        (CATALOGUE, lambda made, profile: made.marks.all().delete()),
        (PROFILES, lambda made, profile: profile.tags.clear()),
        (PROFILES, lambda made, profile: profile.requirements.get().stack.add(factories.tag("Java"))),
    ],
)
def test_every_way_of_writing_changes_the_stamp(db, stamp, write):
    made, profile = factories.learning_object(teaches=["B.1:1"]), factories.profile(asks=["B.1:1", "Java"])
    before = stamps.read()[stamp]
    write(made, profile)
    assert stamps.read()[stamp] != before
