from hypothesis import given, settings
from hypothesis import strategies as st

from recommender.marking.inputs import Competence, Listing, Rules
from recommender.marking.levels import levels_for
from recommender.marking.reading import read
from recommender.marking.vocabulary import shipped


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    lowest=st.integers(1, 4),
    count=st.integers(1, 4),
    depth=st.integers(1, 3),
    minutes=st.none() | st.integers(1, 400) | st.integers(1, 9000),
    highest=st.integers(1, 5),
    title=st.sampled_from(["Testing", "Introduction to Testing", "Mocking in Java"]),
)
def test_levels_are_defined_consecutive_and_earned(lowest, count, depth, minutes, highest, title):
    competence = Competence("B.3", tuple(range(lowest, lowest + count)))
    rules = Rules(highest_level=highest)
    levels = levels_for(competence, depth, read(Listing(title, minutes=minutes), shipped()), rules)
    assert set(levels) <= {level for level in competence.levels if level <= highest}
    assert list(levels) == list(range(min(levels, default=0), max(levels, default=-1) + 1))
    assert sum(rules.level_minutes[min(level, 3)] for level in levels) <= (minutes or 0)
    if depth == 1 and lowest <= highest and (minutes or 0) >= 180:
        assert levels[0] == lowest
