"""Lab 13b accepts boosting in several forms, and the next step's solution must run after each."""

import pytest

from course_lib.practice import catalogue
from course_lib.practice.labs.reference_run import Workspace

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("columns", ["train[numbers]", "pd.get_dummies(train[features])"])
def test_the_importance_solution_runs_after_a_model_of_other_columns(columns):
    step = catalogue.find("exercises", "airport_importance")
    fit = f'HistGradientBoostingRegressor(max_iter=5).fit({columns}, train["visibility_miles"])'
    lab = Workspace(step.earlier, {"boosted": Workspace(step.earlier)(fit)})
    assert lab.run(step.solution)["most_needed"] == "humidity_pct"
