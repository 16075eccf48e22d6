"""The names that a cell defines and needs, against what running it does."""

import pytest

from course_lib.lessons import cell_variables


@pytest.mark.parametrize(
    ("code", "needs"),
    [
        ("squares = [x * x for x in xs]", {"xs"}),
        ("pairs = {x: y for x in xs for y in {z for z in xs}}", {"xs"}),
        ("shifted = [x + 1 for x in xs] + [x]", {"xs", "x"}),
        ("def f(): return [x for x in xs] + [x]", {"xs", "x"}),
        ("def f(a: kind) -> kind: return a", {"kind"}),
        ("total: kind = 0", {"kind"}),
        ("for y in xs: pass", {"xs"}),
    ],
)
def test_names_are_those_of_a_real_run(code, needs):
    given = {name: [1] if name == "xs" else 1 for name in needs}
    exec(code, space := dict(given))
    made = {name for name in space.keys() - given.keys() if not name.startswith("__")}
    assert cell_variables.defined(code) == made
    assert cell_variables.needed(code) == needs
