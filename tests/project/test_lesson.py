"""The checks of lesson 11's steps follow the learner's own file and settings."""

import numpy as np
import pandas as pd
import pytest

from course_lib.lessons import lesson
from course_lib.practice import catalogue


@pytest.mark.parametrize("ordered", [False, True])
def test_the_solutions_pass_on_another_file(tmp_path, ordered):
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"size": rng.normal(size=60), "town": rng.choice(["York", "Hull"], 60)})
    table["gain"] = 3 * table["size"] + rng.normal(size=60)
    table.to_csv(tmp_path / "a.csv", index=False)
    own = {"FILE": tmp_path / "a.csv", "TARGET": "gain", "FEATURES": None, "IN_TIME_ORDER": ordered}
    variables = {}
    for part in lesson("11").parts():
        if not (code := catalogue.solved_code(part)).startswith(("review(", "progress(")):
            exec(code, variables)
        if code.startswith("FILE ="):
            variables.update(own)
        if part.kind == "exercise":
            call = catalogue.find("exercises", part.text).check_call
            assert (feedback := eval(call, variables)).status == "correct", feedback.message
    assert variables["test_rmse"] < 1.5 < variables["baseline_rmse"]

    exec(f"train, test = train_test_split(rows, shuffle={ordered})", variables)
    feedback = eval(catalogue.find("exercises", "project_split").check_call, variables)
    assert feedback.cause == ("future_in_training" if ordered else "not_shuffled")
