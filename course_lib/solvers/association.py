"""Which items are bought together: support, confidence and lift."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import combinations
from typing import NamedTuple

from course_lib.common.inputs import positive_number

MAX_PAIRS = 5_000_000  # counted over all the baskets


class Rule(NamedTuple):
    """Baskets that hold `given` tend also to hold `then`.

    `support` is the share of all baskets that hold both. `confidence` is the share that hold
    `then` among those that hold `given`. `lift` is the confidence divided by the share of all
    baskets that hold `then`, so a lift of 1 means that `given` tells you nothing.
    """

    given: str
    then: str
    support: float
    confidence: float
    lift: float


def association_rules(baskets: Iterable[Iterable[str]], min_support: float = 0) -> list[Rule]:
    """Every rule from one item to another that shares a basket with it, highest lift first.

    A basket is a set or list of names; a repeated name counts once. Rules with a support below
    `min_support`, a share from 0 to 1, are left out.

    >>> association_rules([{"tea", "milk"}, {"milk"}, {"jam"}, {"jam"}])[0]
    Rule(given='tea', then='milk', support=0.25, confidence=1.0, lift=2.0)
    """
    if positive_number(min_support, "min_support", zero=True) > 1:
        raise ValueError(f"min_support is a share from 0 to 1, but it is {min_support!r}.")
    checked = _checked(baskets)
    n = len(checked)
    items = Counter(item for basket in checked for item in basket)
    pairs = Counter(pair for basket in checked for pair in combinations(basket, 2))
    rules = [
        Rule(given, then, both / n, both / items[given], both * n / (items[given] * items[then]))
        for pair, both in pairs.items()
        if both / n >= min_support
        for given, then in (pair, pair[::-1])
    ]
    return sorted(rules, key=lambda rule: (-rule.lift, -rule.confidence, rule.given, rule.then))


def _checked(baskets: Iterable[Iterable[str]]) -> list[list[str]]:
    """Each basket as a sorted list of different names."""
    if not _is_collection(baskets):
        raise ValueError("baskets must be a list of baskets, such as [{'tea', 'milk'}, {'jam'}].")
    checked, pairs = [], 0
    for number, basket in enumerate(baskets):
        names = list(basket) if _is_collection(basket) else None
        if names is None or not all(isinstance(name, str) for name in names):
            raise ValueError(
                f"Basket {number} (counting from 0) must be a set or list of names in quotes, "
                f"such as {{'tea', 'milk'}}, but it is {repr(basket)[:60]}."
            )
        checked.append(sorted(set(names)))
        pairs += len(checked[-1]) * (len(checked[-1]) - 1) // 2
        if pairs > MAX_PAIRS:
            raise ValueError(
                f"These baskets hold more than the limit of {MAX_PAIRS:,} pairs of items. "
                "Use a sample of the baskets, or leave out rare items."
            )
    if not checked:
        raise ValueError("There are no baskets: the list is empty.")
    return checked


def _is_collection(value: object) -> bool:
    """Looping over text would give its letters, and over a dict only its keys."""
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)
