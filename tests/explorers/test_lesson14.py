import numpy as np
import pytest
import statsmodels.api as sm

from course_lib import explorers
from course_lib.explorers.cluster_coverage import KINDS, slope_intervals


@pytest.mark.parametrize(("clusters", "rows"), [(5, 2), (12, 7), (40, 20)])
def test_intervals_are_those_of_statsmodels(clusters, rows):
    rng = np.random.default_rng(clusters)
    x = rng.normal(3, 2, (clusters, rows))
    ys = x + rng.normal(size=(3, clusters, 1)) + x * rng.normal(size=(3, clusters, rows))
    slopes, reaches = slope_intervals(x, ys)
    groups = {"groups": np.repeat(np.arange(clusters), rows)}
    options = [{}, {"cov_type": "HC3"}, {"cov_type": "cluster", "cov_kwds": groups}]
    for sample, y in enumerate(ys):
        for kind, option in zip(KINDS, options, strict=True):
            fit = sm.OLS(y.ravel(), sm.add_constant(x.ravel())).fit(use_t=True, **option)
            ends = slopes[sample] + reaches[kind][sample] * np.array([-1, 1])
            assert ends == pytest.approx(fit.conf_int()[1])


@pytest.mark.parametrize(("rows", "share"), [(2, 0.9), (10, 0), (20, 0.3)])
def test_plain_coverage_follows_the_design_effect(rows, share):
    from scipy.stats import norm

    ex = explorers.cluster_coverage().set("clusters", 40).set("rows in a cluster", rows)
    numbers = ex.set("shared noise", share).numbers
    expected = 100 * (2 * norm.cdf(1.96 / np.sqrt(1 + (rows - 1) * share)) - 1)
    assert numbers["plain"] == pytest.approx(expected, abs=4)
    assert numbers["clustered"] == pytest.approx(94, abs=2.5)


def test_the_crosses_are_the_misses_that_the_readout_counts():
    ex = explorers.cluster_coverage()
    for kind in KINDS:
        caught = int(
            ex.set("standard error", kind).readout["intervals that contain the truth"].split()[0]
        )
        (crosses,) = [line for line in ex.axes[1].lines if line.get_marker() == "x"]
        assert len(crosses.get_xdata()) == 40 - caught
