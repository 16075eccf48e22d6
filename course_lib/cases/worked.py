"""A case's worked code: a plain analysis, with the steps that its complications add."""

import json
from collections import defaultdict
from textwrap import dedent, fill

from course_lib.cases.complications import Complication
from course_lib.cases.world import RATING, World
from course_lib.lessons.skills import SKILLS

CROSS_VALIDATION_TAUGHT = "07"

READ = """
    table = pd.read_csv(job.path)
    new = pd.read_csv(job.new_path)
"""
AS_TEXT = """
    # The numbers in `{name}` are only labels. As text, each gets a column of its own.
    table["{name}"] = table["{name}"].astype(str)
"""
MATRICES = """
    X = pd.get_dummies(table[features], drop_first=True, dtype=float)
    X_new = pd.get_dummies(new[features], drop_first=True, dtype=float)
    y = table[job.target]
"""
FILL = "X, X_new = X.fillna(X.mean()), X_new.fillna(X.mean())"
HOLD_OUT = '''
    model = LinearRegression()

    def error(model, X):
        """The RMSE on rows that the model has not learned from."""
        X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.3, random_state=0)
        return root_mean_squared_error(y_test, model.fit(X_train, y_train).predict(X_test))
'''
CROSS_VALIDATE = '''
    model = {model}
    folds = KFold(5, shuffle=True, random_state=0)

    def error(model, X):
        """The {measure} on rows that the model has not learned from."""
        return -cross_val_score(model, X, y, cv=folds, scoring="{scoring}").mean()
'''
SUBMIT_PREDICTIONS = """
    expected_rmse = error(model, X)
    predictions = model.fit(X, y).predict(X_new)
    job.submit(predictions=predictions, expected_rmse=expected_rmse)
"""
SUBMIT_PROBABILITIES = """
    print("Log loss on held-out rows:", error(model, X))
    job.submit(probabilities=model.fit(X, y).predict_proba(X_new)[:, 1])
"""
FORMULA = """
    model = smf.ols(f"{job.target} ~ {job.treatment} + {' + '.join(features)}", data=table)
    fit = model.fit()
"""
CLUSTER = """
    # Whole groups were treated together, so their rows may not be independent evidence.
    groups = pd.factorize(table["{group}"])[0]
    fit = model.fit(cov_type="cluster", cov_kwds={{"groups": groups}}, use_t=True)
"""
SUBMIT_EFFECT = """
    low, high = fit.conf_int().loc[job.treatment]
    job.submit(effect=fit.params[job.treatment], low=low, high=high)
"""


def worked_code(world: World, complications: list[Complication]) -> str:
    """Code that uses only `job` and the standard tools, and ends by submitting."""
    write = _to_explain if world.kind == "explain" else _to_predict
    imports, steps = write(world, complications)
    imports += ["import pandas as pd", *(line for one in complications for line in one.imports)]
    blocks = [_import_block(imports), *(dedent(step).strip() for step in steps)]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _import_block(lines: list[str]) -> str:
    """The imports in order, with one line for each module."""
    plain = {line for line in lines if line.startswith("import")}
    names: dict[str, set[str]] = defaultdict(set)
    for line in sorted(set(lines) - plain):
        start, _, listed = line.partition(" import ")
        names[start].update(listed.split(", "))
    merged = [f"{start} import {', '.join(sorted(names[start]))}" for start in names]
    return "\n".join(sorted(plain) + merged)


def _category_as_text(world: World) -> str:
    if not world.coded_category:
        return ""
    name = world.setting.category.name
    code = dedent(AS_TEXT.format(name=name))
    return code if world.kind == "explain" else f'{code}new["{name}"] = new["{name}"].astype(str)'


def _listing(names: list[str], start: str) -> str:
    return fill(start + json.dumps(names), 90, subsequent_indent=" " * (len(start) + 1))


def _to_predict(world: World, complications: list[Complication]) -> tuple[list[str], list[str]]:
    numbers = [number.name for number in world.setting.numbers]
    others = [name for name in world.features if name not in numbers + world.panel]
    choice = [_listing(numbers, "numbers = "), _listing(others, "features = numbers + ")]
    if world.panel:
        prefix = world.setting.panel[0]
        choice.append(f'features += [name for name in table if name.startswith("{prefix}_")]')
    skills = [one.skill for one in complications]
    has_blanks = world.table.isna().to_numpy().any() or "missing_code" in skills
    imports, model = _model(world, skills)
    steps = [
        dedent(READ) + "\n".join(choice),
        _category_as_text(world),
        *(one.column_code() for one in complications),
        dedent(MATRICES) + (FILL if has_blanks else ""),
        model,
        *(one.model_code() for one in complications),
        SUBMIT_PROBABILITIES if world.kind == "classify" else SUBMIT_PREDICTIONS,
    ]
    return imports, steps


def _model(world: World, skills: list[str]) -> tuple[list[str], str]:
    """The first model and a function that scores it, with their imports."""
    folds = "from sklearn.model_selection import KFold, cross_val_score"
    if world.kind == "classify":
        imports = [
            folds,
            "from sklearn.linear_model import LogisticRegression",
            "from sklearn.pipeline import make_pipeline",
            "from sklearn.preprocessing import StandardScaler",
        ]
        model = "make_pipeline(StandardScaler(), LogisticRegression())"
        code = CROSS_VALIDATE.format(model=model, measure="log loss", scoring="neg_log_loss")
        return imports, code
    line = "from sklearn.linear_model import LinearRegression"
    if all(SKILLS[skill].lesson < CROSS_VALIDATION_TAUGHT for skill in skills):
        imports = [
            line,
            "from sklearn.metrics import root_mean_squared_error",
            "from sklearn.model_selection import train_test_split",
        ]
        return imports, HOLD_OUT
    scoring = "neg_root_mean_squared_error"
    code = CROSS_VALIDATE.format(model="LinearRegression()", measure="RMSE", scoring=scoring)
    return [line, folds], code


def _to_explain(world: World, complications: list[Complication]) -> tuple[list[str], list[str]]:
    setting = world.setting
    later = {setting.marker.number.name: world.marker_after, RATING: world.rating_after}
    left_out = [setting.treatment.name, *world.panel, *(name for name in later if later[name])]
    if world.has_blanks:
        left_out.append(setting.numbers[-1].name)
    features = [name for name in world.features if name not in left_out]
    steps = [
        "table = pd.read_csv(job.path)",
        "# Adjust only for columns that were known before the treatment was chosen.\n"
        + _listing(features, "features = "),
        _category_as_text(world),
        *(one.column_code() for one in complications),
        FORMULA,
        CLUSTER.format(group=setting.group.name) if world.treated_by_group else "",
        *(one.model_code() for one in complications),
        SUBMIT_EFFECT,
    ]
    return ["import statsmodels.formula.api as smf"], steps
