"""The rings of the cost bowl are true contours of the MSE."""

import numpy as np
import pytest
from sklearn.metrics import mean_squared_error

from course_lib import plots


@pytest.mark.parametrize("seed", range(3))
def test_every_line_on_a_ring_has_that_rings_cost(seed):
    x, y = np.random.default_rng(seed).normal([[-4], [9]], [[3], [1]], (2, 12))
    side, above = sorted(plots.cost_bowl(x, y, [9, 5]).figure().axes, key=lambda ax: ax.name)
    for level, ring, raised in zip([5, 9], above.lines[:-1], side.lines[:-1], strict=True):
        costs = [mean_squared_error(y, w0 + w1 * x) for w0, w1 in ring.get_xydata()[::10]]
        assert costs == pytest.approx([level] * len(costs))
        assert set(raised.get_data_3d()[2]) == {level}
    assert above.lines[-1].get_xydata()[0] == pytest.approx(np.polyfit(x, y, 1)[::-1])


def test_a_level_that_no_line_reaches_is_refused():
    with pytest.raises(ValueError, match=r"below 0\.48"):
        plots.cost_bowl([1, 2, 4, 3, 5], [1, 3, 3, 2, 5], [0.1, 2])
