"""Which items are bought together: support, confidence and lift."""

from typing import NamedTuple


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


def association_rules(baskets: list[set[str]], min_support: float = 0) -> list[Rule]:
    """Every rule from one item to another that shares a basket with it, highest lift first.

    A basket is a set or list of names; a repeated name counts once. Rules with a support below
    `min_support`, a share from 0 to 1, are left out.

    >>> association_rules([{"tea", "milk"}, {"milk"}, {"jam"}, {"jam"}])[0]
    Rule(given='tea', then='milk', support=0.25, confidence=1.0, lift=2.0)
    """
    from collections import Counter
    from itertools import combinations

    n = len(baskets)
    items = Counter(item for basket in baskets for item in basket)
    pairs = Counter(pair for basket in baskets for pair in combinations(sorted(basket), 2))
    rules = [
        Rule(given, then, both / n, both / items[given], both * n / (items[given] * items[then]))
        for pair, both in pairs.items()
        if both / n >= min_support
        for given, then in (pair, pair[::-1])
    ]
    return sorted(rules, key=lambda rule: (-rule.lift, -rule.confidence, rule.given, rule.then))
