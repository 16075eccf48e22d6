from itertools import combinations, product

import numpy as np
import pytest
import statsmodels.api as sm

from course_lib import explorers
from course_lib.explorers.choose_adjustment import MEASURED, arrows, estimates, simulate

CHOICES = [list(names) for count in range(5) for names in combinations(MEASURED, count)]


def test_estimates_are_those_of_statsmodels():
    world = simulate(True, False, 3)
    for study, adjusted in enumerate(CHOICES):
        X = np.column_stack([world[name][study] for name in ["training", *adjusted]])
        fit = sm.OLS(world["earnings"][study], sm.add_constant(X)).fit()
        weights, r2 = estimates(world, adjusted)
        assert (weights[study], r2[study]) == pytest.approx((fit.params[1], fit.rsquared))


@pytest.mark.parametrize(("motivation", "coin"), list(product([False, True], repeat=2)))
def test_only_the_choices_that_the_diagram_allows_find_the_truth(motivation, coin):
    world, drawn = simulate(motivation, coin, 0), arrows(motivation, coin)
    causes = {cause for cause, effect in drawn if effect == "training"}
    results = {effect for cause, effect in drawn if cause == "training"}
    for adjusted in CHOICES:
        sound = causes <= set(adjusted) and not results & set(adjusted)
        if sound or not motivation or coin:  # otherwise two biases may happen to cancel
            assert (abs(estimates(world, adjusted)[0].mean() - 2) < 0.2) == sound, adjusted


def test_unmeasured_motivation_spoils_the_right_choice_until_a_coin_decides():
    ex = explorers.choose_adjustment().set("adjust for past earnings", True)
    assert ex.set("motivation matters", True).numbers["mean estimate"] > 3.5
    tossed = ex.set("a coin decides who is trained", True)
    assert tossed.numbers["mean estimate"] == pytest.approx(2, abs=0.2)
