import gzip

import pytest

from classes.formation.simulation.ratings_file import read_ratings
from core.errors import Refused
from core.tables import write_xlsx


@pytest.mark.parametrize(
    "data",
    [
        b"2,10,10\n10,7,-5\n",
        b"2,10,10,1289241911.72836\r\n10,7,-5,1289241941\r\n",
        b"SOURCE,TARGET,RATING,TIME\n2,10,10,5\n10,7,-5,6",
        b"Ratings of 2024\n\nRating;Note;Target;Source\n10,0;good;10;2\n\n-5,0;;7;10\n",
        b"# Directed graph: a, b, c\n# Nodes: 3\n# FromNodeId\tToNodeId\tSign\n2\t10\t10\n10\t7\t-5\n",
        b"% asym signed\n% 2 3 3\n2  10 +10 5\n10 7 -5 6\n",
        b"% asym signed\n2 10  10\t5\n10 7  -5\t6\n",
        b"# target source rating\n10 2 10\n7 10 -5\n",
        b"#,source,target,rating\n1,2,10,10\n2,10,7,-5\n",
        b"2.0,10,10\n1.0E+01,7.0,-5\nTotal,,5\n",
        b"giver,taker,score\n2,10,10\n10,7,-5\n",
        "2|10|10\n10|7|−5\n".encode("utf-16"),
        write_xlsx(["source", "target", "rating"], [[2, 10, 10], [10, 7, -5]]),
    ],
    ids=lambda data: repr(data[:20]),
)
def test_every_spelling_gives_the_same_network(data):
    found = read_ratings(data)
    assert found.ids == ["2", "7", "10"]
    assert found.ratings == {(0, 2): 1, (2, 1): 0.25}


@pytest.mark.parametrize(
    ("first", "second", "winner"),
    [
        ("", "", 0),
        ("100", "99", 1),
        ("5", "5", 0),
        ("2024-03-01 15:00", "2024-03-01 09:30", 1),
        ("2024-03-01T10:00:00Z", "2024-03-01T11:00:00+02:00", 1),
        ("14.03.2024", "13.02.2024", 1),
        ("01/03/2024", "28/02/2024", 1),
    ],
)
def test_of_a_repeated_pair_the_latest_or_else_the_last_stands(first, second, winner):
    found = read_ratings(f"a,b,10,{first}\nA,b,-10,{second}\n".encode())
    assert found.ratings == {(0, 1): winner}
    assert "rated again" in found.remarks[0]


def test_a_rating_of_oneself_is_passed_over_but_the_learner_stays():
    found = read_ratings(b"007,007,10\n7,8,0\n")
    assert (found.ids, found.ratings) == (["007", "7", "8"], {(1, 2): 0.5})
    assert found.remarks == ["Ratings of oneself, passed over: 1."]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "no ratings"),
        (b"source,target,rating\n", "no ratings"),
        (b"# a comment\n1,2,3\n1,3,11\n", "Row 3, rating “11”: This must be from -10 to 10"),
        (b"1,2,good\n1,3,4\n", "Row 1, rating “good”"),
        (b"a,b,good\na,c,4\n", "Row 1 is neither"),
        (b"1,2,nan\n", "not a number"),
        (b"1,2,3\n1,,3\n", "Row 2 has no target"),
        (b"1,2\n3,4\n", "Row 1 has no"),
        (b"1,2,3,4,5\n", "Add a header"),
        (b"source,target,rating\n1,2,3,5\n", "Row 2 has more cells"),
        (b"rating,who,whom\n1,2,3\n", "source, target and rating"),
        (b"1,2,3,soon\n1,2,4,later\n", "Row 1, time “soon”"),
        (gzip.compress(b"1,2,3\n", mtime=0), "compressed"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(data, message):
    with pytest.raises(Refused, match=message):
        read_ratings(data)
