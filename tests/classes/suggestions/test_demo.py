from classes.models import Class, PeerRatings
from classes.suggestions.for_learners import suggested_classes
from classes.suggestions.for_managers import ranked_requests
from lms.models import Person
from nextrung import demo


def test_the_demo_has_a_suggestion_with_a_past_and_requests_with_a_fit(db, settings):
    settings.DEMO = True
    demo.ensure_company()

    found = suggested_classes(Person.objects.get(ident=demo.cast.EMPLOYEE))

    assert PeerRatings.are_on()
    assert found[0].want.step.number == 1
    assert any("You found the help of" in reason for each in found for reason in each.reasons)
    klass = Class.objects.get(title="Test design, group 1")
    assert len({row.fit for row in ranked_requests(klass, by=klass.manager)} - {""}) == 2
