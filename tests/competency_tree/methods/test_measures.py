from benchmarks.trees.measures import accuracy, moves, robinson_foulds

REFERENCE = (None, 0, 1, 1, 0, 4, 4)


def test_a_tree_is_at_no_distance_from_itself():
    assert [measure(REFERENCE, REFERENCE) for measure in (accuracy, robinson_foulds, moves)] == [1, 0, 0]


def test_a_leaf_under_its_uncle_costs_two_moves_and_both_branches():
    found = (None, 0, 1, 4, 0, 4, 4)
    assert [measure(found, REFERENCE) for measure in (accuracy, robinson_foulds, moves)] == [6 / 7, 1, 2]


def test_a_flattened_branch_costs_a_move_for_each_child():
    found = (None, 0, 1, 1, 0, 0, 0)
    assert [measure(found, REFERENCE) for measure in (accuracy, robinson_foulds, moves)] == [5 / 7, 1 / 3, 2]
