from hypothesis import given
from hypothesis import strategies as st

from competency_tree.self_check.questions import ALL, NONE, SOME, Questionnaire, Topic


@st.composite
def learners(draw):
    """Topics, and the level that someone truly has in each."""
    topics = [
        Topic(
            key,
            draw(st.sampled_from([None, *range(key)])),
            draw(st.sampled_from([(1,), (1,), (2, 3)])),
            draw(st.sampled_from([False, False, False, True])),
        )
        for key in range(draw(st.integers(1, 25)))
    ]
    return topics, {topic.key: draw(st.sampled_from([0, *topic.levels])) for topic in topics}


@given(learners())
def test_truthful_answers_give_the_true_levels_without_needless_questions(learner):
    topics, truth = learner
    parents = {topic.parent for topic in topics}
    below = {topic.key: [] for topic in topics}
    for leaf in (topic for topic in topics if topic.key not in parents and not topic.confirmed):
        above = leaf.key
        while above is not None:
            below[above].append(leaf)
            above = topics[above].parent

    def truthful(key):
        if key not in parents:
            return str(truth[key])
        if all(truth[leaf.key] == leaf.levels[-1] for leaf in below[key]):
            return ALL
        return SOME if any(truth[leaf.key] for leaf in below[key]) else NONE

    tree, answers, closed = Questionnaire(topics), {}, set()
    while waiting := tree.outcome(answers).waiting:
        key = waiting[0]
        assert key not in answers and below[key] and closed.isdisjoint(below[key])
        answers[key] = truthful(key)
        closed.update(below[key] if answers[key] != SOME else ())
    outcome = tree.outcome(answers)
    assert outcome.ratings == {leaf.key: truth[leaf.key] for leaves in below.values() for leaf in leaves}
    assert outcome.answered == list(answers)
    assert len({tuple(below[key]) for key in answers}) == len(answers)


def test_changing_an_answer_sets_aside_those_below_it():
    tree = Questionnaire([Topic(1), Topic(2, 1), Topic(3, 1)])
    assert tree.outcome({1: SOME, 2: "0"}).ratings == {2: 0}
    assert tree.outcome({1: ALL, 2: "0"}).ratings == {2: 1, 3: 1}
    assert tree.outcome({1: "1"}).waiting == [1]


def test_a_long_chain_is_one_question():
    assert Questionnaire(Topic(key, key - 1) for key in range(5000)).outcome({}).waiting == [4999]
