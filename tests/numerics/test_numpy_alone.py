"""A browser has NumPy and nothing else. The library's core runs there, with the same answers."""

import subprocess
import sys

SCRIPT = """
import doctest, sys
sys.modules.update(dict.fromkeys(["scipy", "pandas", "matplotlib", "sklearn", "statsmodels"]))
import course_lib
assert "numpy" not in sys.modules
import numpy as np
from course_lib import LinearRegression, metrics, models, selection, solvers

flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
del metrics.table  # This one makes a DataFrame.
for module in (solvers, metrics):
    assert not doctest.testmod(module, optionflags=flags)[0]
x, y = [1, 2, 4, 3, 5], [1, 3, 3, 2, 5]
for name in models.__all__:
    assert len(getattr(course_lib, name)().fit(x, [0, 1, 0, 0, 1]).predict(x)) == 5
assert len(selection.train_test_split({"x": x}, y)[1]) == 2
assert np.isfinite(selection.cross_validate(LinearRegression(), x, y)).all()
assert LinearRegression().fit(x, y).prediction_interval(3)["high"].round(2) == 5.92
try:
    LinearRegression().predict(x)
except ValueError as error:
    print(error)
"""


def test_the_core_runs_with_numpy_alone():
    run = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True)
    assert "not fitted yet" in run.stdout, run.stdout + run.stderr
