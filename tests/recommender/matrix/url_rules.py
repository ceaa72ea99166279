from tests.access import MANAGERS, Rule

RULES = {
    "matrix": Rule(MANAGERS),
    "matrix_export": Rule(MANAGERS),
    "finder": Rule(MANAGERS),
    "finder_rank": Rule(MANAGERS, method="post"),
    "held_by_one": Rule(MANAGERS),
}
