import pytest

from core.errors import NotAllowed, Refused
from lms.actions.marks import Marking, add_marks
from lms.models import LearningObject, Mark
from recommender import api
from recommender.marking.results import Style
from recommender.models.proposals import Decision, Proposal
from recommender.proposals import actions, loading
from tests import factories
from tests.recommender.proposals.making import marks_of, proposal


def verdicts():
    return [(each.code, each.accepted) for each in loading.verdicts()]


def styles(made):
    return LearningObject.objects.values_list("activist", "theorist").get(pk=made.pk)


def test_a_proposal_reaches_a_plan_only_while_it_is_accepted(hr):
    made = proposal(("B.1", 0.9, (1, 2)), ("B.3", 0.2, (1,)), teaches=("Kotlin",), uses=("Java",))
    person = factories.person(profile=factories.profile(asks=["B.1:2", "Kotlin", "Java"]))
    assert api.plan_for(person).steps == []

    decision = actions.accept(made.pk, by=hr)
    assert marks_of(made) == ["B.1:1?", "B.1:2?", "teaches Kotlin?", "uses Java?"]
    assert [step.learning_object.pk for step in api.plan_for(person).steps] == [made.pk]
    assert verdicts() == [("B.1", True)]

    actions.undo(decision.pk, by=hr)
    assert (marks_of(made), verdicts(), api.plan_for(person).steps) == ([], [], [])
    assert list(Proposal.objects.waiting()) == [made]


def test_only_empty_styles_are_filled_and_emptied_again(hr):
    made = proposal(("B.1", 0.9, (1,)), style=Style(5, 3, 2, 3), theorist=2)
    decision = actions.accept(made.pk, by=hr)
    assert styles(made) == (5, 2)
    actions.undo(decision.pk, by=hr)
    assert styles(made) == (None, 2)


def test_bulk_takes_sure_levels_and_all_taught_tags_and_teaches_nothing(hr):
    sure = proposal(("B.1", 0.8, (1,)), ("B.3", 0.65, (1,)), uses=("Java",))
    tagged = proposal(("B.1", 0.7, (1,)), teaches=("Kotlin",))
    unsure = proposal(("B.3", 0.7, (1,)), uses=("Java",))

    first = actions.accept_all(0.8, by=hr)
    assert [marks_of(each) for each in (sure, tagged, unsure)] == [
        ["B.1:1?", "uses Java?"],
        ["teaches Kotlin?"],
        [],
    ]
    assert set(Proposal.objects.waiting()) == {tagged, unsure}
    assert actions.accept_all(0.8, by=hr) is None

    second = actions.accept_all(0.6, by=hr)
    assert marks_of(sure) == ["B.1:1?", "B.3:1?", "uses Java?"]
    assert marks_of(tagged) == ["B.1:1?", "teaches Kotlin?"]
    assert verdicts() == []

    with pytest.raises(Refused, match="Undo that first"):
        actions.undo(first.pk, by=hr)
    for decision in (second, first):
        actions.undo(decision.pk, by=hr)
    assert [marks_of(each) for each in (sure, tagged, unsure)] == [[], [], []]
    assert Proposal.objects.sure_at(0.8).count() == 2


def test_a_correction_outlives_the_undo_of_an_earlier_bulk(hr):
    made, other = proposal(("B.1", 0.6, (1,)), teaches=("Kotlin",)), proposal(("B.1", 0.9, (1,)))
    bulk = actions.accept_all(0.8, by=hr)
    actions.correct(made.pk, Marking([(factories.competence("B.3"), 2)], used=["Kotlin"]), by=hr)
    actions.undo(bulk.pk, by=hr)
    assert (marks_of(made), marks_of(other)) == (["B.3:2?", "uses Kotlin?"], [])
    assert sorted(verdicts()) == [("B.1", False), ("B.3", True)]


def test_rejecting_takes_back_what_a_bulk_took(hr):
    made = proposal(("B.1", 0.6, (1,)), teaches=("Kotlin",))
    actions.accept_all(0.8, by=hr)
    decision = actions.reject(made.pk, by=hr)
    assert (marks_of(made), verdicts()) == ([], [("B.1", False)])
    assert actions.accept_all(0, by=hr) is None
    actions.undo(decision.pk, by=hr)
    assert marks_of(made) == ["teaches Kotlin?"]


def test_given_marks_are_neither_added_to_nor_undone(hr):
    before, after = proposal(("B.1", 0.9, (1,))), proposal(("B.3", 0.9, (1,)))
    by_hand = Marking([(factories.competence("B.3"), 1)])
    add_marks(LearningObject.objects.filter(pk=before.pk), by_hand, by=hr)
    with pytest.raises(Refused, match="marked"):
        actions.accept(before.pk, by=hr)
    decision = actions.accept_all(0.8, by=hr)
    add_marks(LearningObject.objects.filter(pk=after.pk), by_hand, by=hr)
    actions.undo(decision.pk, by=hr)
    assert marks_of(before) == marks_of(after) == ["B.3:1"]


def test_a_changed_object_is_not_accepted_on_its_old_proposal(hr):
    made = proposal(("B.1", 0.9, (1,)))
    LearningObject.objects.update(minutes=5)
    with pytest.raises(Refused, match="has changed"):
        actions.accept(made.pk, by=hr)
    assert actions.accept_all(0.8, by=hr) is None
    assert not Mark.objects.exists()


def test_only_hr_decides(employee):
    made = proposal(("B.1", 0.9, (1,)))
    with pytest.raises(NotAllowed):
        actions.accept(made.pk, by=employee)
    with pytest.raises(NotAllowed):
        actions.accept_all(0.8, by=employee)


def test_a_bulk_accept_that_is_undone_while_it_runs_leaves_nothing(hr, monkeypatch):
    monkeypatch.setattr(actions, "BATCH", 2)
    made = [proposal(("B.1", 0.9, (1,))) for _ in range(3)]

    def undo_midway(done, total):
        if done:
            actions.undo(Decision.objects.get().pk, by=hr)

    with pytest.raises(Refused, match="undone while it ran"):
        actions.accept_all(0.8, by=hr, report=undo_midway)
    assert not any(map(marks_of, made))
