"""Association rules against counting in exact fractions."""

from fractions import Fraction
from itertools import permutations

import numpy as np
import pytest

from course_lib.solvers import association_rules


@pytest.mark.parametrize("min_support", [0, 0.1, 0.25, 1])
@pytest.mark.parametrize("seed", range(4))
def test_agrees_with_counting(seed, min_support):
    rng = np.random.default_rng(seed)
    baskets = [rng.choice(list("abcdef"), rng.integers(7)).tolist() for _ in range(20)]

    def share(*items):
        return Fraction(sum(all(item in basket for item in items) for basket in baskets), 20)

    expected = {
        (a, b): (share(a, b), share(a, b) / share(a), share(a, b) / share(a) / share(b))
        for a, b in permutations("abcdef", 2)
        if share(a, b) and share(a, b) >= Fraction(str(min_support))
    }
    rules = association_rules(baskets, min_support)
    assert len(rules) == len(expected)
    assert {rule[:2]: rule[2:] for rule in rules} == {
        pair: tuple(map(float, numbers)) for pair, numbers in expected.items()
    }
    assert (np.diff([rule.lift for rule in rules]) <= 0).all()
    assert association_rules(reversed(baskets), min_support) == rules


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (([],), "no baskets"),
        ((None,), "list of baskets"),
        (("tea",), "list of baskets"),
        ((["tea", "milk"],), "Basket 0"),
        (([["tea"], ["milk", np.nan]],), "Basket 1"),
        (([{"tea": 1, "milk": 0}],), "Basket 0"),
        (([["tea"]], 5), "from 0 to 1"),
        (([["tea"]], -0.1), "min_support"),
        (([list(map(str, range(4000)))],), "limit of 5,000,000"),
    ],
)
def test_bad_input_is_refused(arguments, complaint):
    with pytest.raises(ValueError, match=complaint):
        association_rules(*arguments)
