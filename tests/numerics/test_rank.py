"""One test for dependent columns: in floats it agrees with itself in exact arithmetic."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from course_lib.numerics.accurate import DependentColumns, require_full_rank
from course_lib.numerics.rank import dependent_columns


@given(st.integers(0, 999), st.integers(0, 8), st.integers(-6, 6))
def test_a_rounded_sum_is_dependent_and_a_slightly_different_one_is_not(seed, offset, unit):
    a, b, c, wiggle = np.random.default_rng(seed).normal(size=(4, 30))
    a = (a + 10.0**offset) * 10.0**unit
    total = a / 10.0**unit * 2.54 - 0.3 * c + 32
    with pytest.raises(DependentColumns) as fault:
        require_full_rank(np.column_stack([a, b, c, total]))
    assert fault.value.column == 4
    assert dependent_columns(np.column_stack([a, b, c, total])) == {3: [0, 2]}

    different = np.column_stack([a, b, c, total * (1 + 1e-13 * wiggle)])
    require_full_rank(different)
    assert dependent_columns(different) == {}
