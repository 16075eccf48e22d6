"""The data that an explorer shows when it is given none."""

import inspect
from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, TypeVar, cast

import numpy as np

from course_lib import datasets
from course_lib.common.row_order import require_same_order

F = TypeVar("F", bound=Callable[..., Any])


def example(make: Callable[..., Sequence[Any]], *settings: Any) -> Callable[[F], F]:
    """Decorate an explorer: called with no data, it gets `make(*settings)` as its first arguments.

    `make` may use pandas. The site calls it while it is built, and never in the page.
    """

    def decorate(explorer: F) -> F:
        signature = inspect.signature(explorer)
        names = list(signature.parameters)

        def complete(*args: Any, **kwargs: Any) -> inspect.BoundArguments:
            call = signature.bind(*args, **kwargs)
            if call.arguments.get(names[0]) is None:
                data = dict(zip(names, make(*settings), strict=False))
                if all(call.arguments.get(name) is None for name in data):
                    call.arguments.update(data)
            return call

        @wraps(explorer)
        def with_data(*args: Any, **kwargs: Any) -> Any:
            call = complete(*args, **kwargs)
            require_same_order(call.arguments)
            return explorer(*call.args, **call.kwargs)

        vars(with_data)["complete"] = complete
        return cast(F, with_data)

    return decorate


def columns(dataset: str, *names: str | list[str]) -> list[Any]:
    """Columns of a bundled dataset. A list of names gives a table."""
    table = datasets.load(dataset)
    return [table[name] for name in names]


def children(count: int | None = None) -> tuple[Any, Any]:
    """Heights and weights of children aged 5 to 8, or of `count` of them."""
    table = datasets.load("heights").query("5 <= age_years <= 8")
    if count:
        table = table.iloc[np.random.default_rng(1).choice(len(table), count, replace=False)]
    return table["height_cm"], table["weight_kg"]


def five_points() -> tuple[list[int], list[int]]:
    """The five rows that the lessons work by hand."""
    return [1, 2, 4, 3, 5], [1, 3, 3, 2, 5]
