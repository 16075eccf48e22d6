"""A boundary is drawn where the score is zero, in any direction and any units."""

import numpy as np
import pytest

from course_lib import LinearSVM, plots

X = np.array([[1.0, 3000], [2, 3500], [4, 5000], [5, 6000]])
CLASSES = ["a", "a", "b", "b"]


@pytest.mark.parametrize("weights", [(-3, 1, 0), (-4, 0, 0.001), (-7, 1, 0.001)])
def test_the_line_scores_zero_and_the_margins_edges_score_one(weights):
    (ax,) = plots.boundary(X, CLASSES, weights, margin=True).figure().axes

    def scores(corners):
        return weights[0] + (ax.viewLim.min + ax.viewLim.size * corners) @ weights[1:]

    assert scores(ax.lines[-1].get_xydata()) == pytest.approx([0, 0], abs=1e-9)
    assert scores(ax.patches[0].get_xy()[:4]) == pytest.approx([-1, -1, 1, 1])


def test_alt_text_counts_each_lines_mistakes():
    alt = plots.boundary(X, CLASSES, {"SVM": LinearSVM().fit(X, CLASSES), "low": (-1.5, 1, 0)}).alt
    assert "'SVM' has 0 on the wrong side" in alt
    assert "'low' has 1 on the wrong side" in alt


def test_other_shapes_are_refused():
    with pytest.raises(ValueError, match="two features"):
        plots.boundary(X[:, 0], CLASSES, (0, 1, 1))
    with pytest.raises(ValueError, match="three weights"):
        plots.boundary(X, CLASSES, (1, 1))
