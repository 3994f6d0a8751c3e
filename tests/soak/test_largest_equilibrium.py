from tests.rules.samsara import test_equilibrium as quick


def test_neither_side_gains_in_the_largest_published_game():
    quick.test_neither_side_gains_by_a_best_response(quick.PUBLISHED[-1][0])
