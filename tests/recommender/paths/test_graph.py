from recommender.paths.graph import Graph
from recommender.paths.links import Links, ints


def graph(facts, *actions):
    """Each action is what it needs and what it gives."""

    def links(side):
        pairs = [(number, fact) for number, action in enumerate(actions) for fact in action[side]]
        return Links(*(ints(column) for column in zip(*pairs, strict=True)))

    return Graph(len(actions), facts, links(0), links(1))


def test_the_rungs_below_a_started_step_are_unavoidable_and_a_side_effect_is_not():
    low, middle, high, side_effect, started = range(5)
    ladder = graph(
        5,
        ([], [low]),
        ([low], [middle, side_effect]),
        ([], [low, middle]),
        ([middle], [high]),
        ([low], [middle, high]),
        ([high], [started]),
    )
    assert ladder.unavoidable(ints([started])).tolist() == [low, middle, high, started]


def test_an_action_must_be_affordable_beside_the_dearest_fact_unless_it_gives_that():
    cheap, dear = range(2)
    choice = graph(2, ([], [dear]), ([], [cheap]), ([], [cheap]), ([cheap], [dear]), ([], [dear]))
    kept = choice.affordable(ints([cheap, dear]), cost=ints([70, 30, 31, 100, 101]), most=100)
    assert kept.gives.action.tolist() == [0, 1, 3]
