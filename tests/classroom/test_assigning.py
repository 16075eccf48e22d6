"""`assign`: rosters, options, reruns, and what a learner's zip holds."""

import json
from zipfile import ZipFile

import nbformat
import numpy as np
import openpyxl
import pytest

from course_lib.lessons import choice
from course_lib.lessons.skills import SKILLS
from course_tools.classroom.graded.calculations import calculations, draw_flats
from course_tools.classroom.graded.plan import Options, new_plan
from course_tools.classroom.graded.roster import read_roster
from course_tools.classroom.graded.store import Store
from tests.classroom.scripted import run


@pytest.fixture
def assign(tmp_path):
    def assign(ids, *options, folder="week"):
        (tmp_path / "roster.csv").write_text("\n".join(["id", *ids]), "utf-8")
        return run("assign", tmp_path / folder, "--roster", tmp_path / "roster.csv", *options)

    return assign


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", ",;\t")
def test_a_roster_as_a_spreadsheet_saves_it(tmp_path, encoding, separator):
    text = 'Name|ID|\r\n"Ng, Zoë"|007|\r\n||\r\nNA|1e3|\r\n'.replace("|", separator)
    (file := tmp_path / "roster.csv").write_bytes(text.encode(encoding))
    assert read_roster(file) == {"007": {"Name": "Ng, Zoë"}, "1e3": {"Name": "NA"}}


def test_a_workbook_keeps_the_zeros_that_it_shows(tmp_path):
    book = openpyxl.Workbook()
    for row in [["Class list"], [], ["id", "group"], [7, 1], ["008", 2], [123456789012, 2]]:
        book.active.append(row)
    book.active["A4"].number_format = "000"
    book.save(tmp_path / "roster.xlsx")
    assert list(read_roster(tmp_path / "roster.xlsx")) == ["007", "008", "123456789012"]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("id\nab1\nAB1", "Row 3 .* 'AB1', and row 2 has 'ab1'"),
        ("id\n07\n7", "'7', and row 2 has '07'"),
        ("id\na/b\na:b", "'a:b', and row 2 has 'a/b'"),
        ("id,name\n1,a\n,b", "Row 3 .* has no id"),
        ("id;name\n1,23457E+11;a", "shortens a long number"),
        ("login,name\n1,a", "needs a column headed id. Its first row has 'login' and 'name'"),
        ("id,name\n1,a\n2,a\n3,b,c", "Row 4 .* no heading"),
        ("id", "has 0 learners"),
    ],
)
def test_a_faulty_roster_is_refused_with_its_cause(tmp_path, text, said):
    (file := tmp_path / "roster.csv").write_text(text)
    with pytest.raises(ValueError, match=said):
        read_roster(file)


def test_unsafe_ids_stay_inside_the_folder(assign, tmp_path, capsys):
    assert assign(["../up", "2027/1", "CON", "a.b@x"], "--through", "02") == 0
    names = {file.name for file in (tmp_path / "week/learners").glob("*.zip")}
    assert names == {"_._up.zip", "2027_1.zip", "_CON.zip", "a.b@x.zip"}
    assert "2027_1.zip for '2027/1'" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ("--through 01", "no task"),
        ("--through 03 --cases 1", "from 0 to 0"),
        ("--through 04 --skills leak", "needs --through 07"),
        ("--skills leak+mediator", "No case can have"),
        ("--skills laek", "no skill 'laek'"),
        ("--case-points nan", "above 0"),
        ("--rubric text", "--written"),
    ],
)
def test_options_that_cannot_be_met_write_nothing(assign, tmp_path, capsys, options, said):
    assert assign(["1"], *options.split()) == 1
    assert said in capsys.readouterr().err
    assert not (tmp_path / "week").exists()


def test_only_released_lessons_are_used_by_default(assign, tmp_path, monkeypatch):
    (released := tmp_path / "released.txt").write_text("00-03")
    monkeypatch.setattr(choice, "RELEASED", released)
    assert assign(["1"]) == 0
    plan, _ = Store(tmp_path / "week").read()
    assert max(calculations()[slot.topic].lesson for slot in plan.slots) == "03"


def test_a_rerun_remembers_restores_and_refuses_changes(assign, tmp_path, capsys):
    options = ["--through", "2", "--questions", "2"]
    assert assign(["007"], *options) == 0
    store = Store(tmp_path / "week")
    first = store.zip_to_send("007").read_bytes()
    store.zip_to_send("007").unlink()
    assert assign(["008"]) == assign(["009"], *options) == 0
    assert store.zip_to_send("007").read_bytes() == first
    assert list(store.read_key("008").questions) == ["question_1", "question_2"]
    assert assign(["010"], "--questions", "3") == assign(["7"]) == 1
    said = capsys.readouterr().err
    assert "made with --questions 2" in said and "the assignment has '007'" in said
    assert list(store.read()[1]) == ["007", "008", "009"]


def test_a_zip_holds_no_key_and_cannot_be_made_again(assign, tmp_path):
    options = ["--skills", "confounder", "--questions", "1", "--through", "15"]
    options += ["--written", "Why?", "--rubric", "Private rubric"]
    assert assign(["1", "2"], *options) == assign(["1"], *options, folder="again") == 0
    store = Store(tmp_path / "week")
    plan, key = store.read()[0], store.read_key("1")
    with ZipFile(store.zip_to_send("1")) as archive:
        files = {name: archive.read(name).decode() for name in archive.namelist()}
    names = ["assignment.json", "case_1/records.csv", "flats.csv", "week.ipynb"]
    assert sorted(files) == [f"week/{name}" for name in names]
    nbformat.validate(json.loads(files["week/week.ipynb"]))
    hidden = [plan.secret, "confounder", "Private rubric", key.cases["case_1"].planted[0].truth]
    assert [one for one in hidden if one in "".join(files.values())] == []
    assert set(json.loads(files["week/assignment.json"])) == {
        *["format", "assignment", "title", "learner", "token", "hand_in", "tasks", "cases"]
    }
    others = [store.read_key("2"), Store(tmp_path / "again").read_key("1")]
    assert all(other.cases["case_1"].sound != key.cases["case_1"].sound for other in others)


def by_formula(flats):
    """Each answer from its textbook formula, with NumPy alone."""
    area, age, balcony, rent, enquiries, quick = flats.to_numpy().T

    def design(*columns):
        return np.column_stack([np.ones(len(columns[0])), *columns])

    def fit(y, *columns):
        return np.linalg.lstsq(design(*columns), y)[0]

    def rss(y, *columns):
        return np.sum((y - design(*columns) @ fit(y, *columns)) ** 2)

    def fold_rmse(test):
        weights = fit(rent[~test], area[~test], age[~test])
        return np.sqrt(np.mean((rent - design(area, age) @ weights)[test] ** 2))

    X, both = design(area, age), fit(rent, area, age)
    inverse = np.linalg.inv(X.T @ X)
    left_out = (rent - X @ both) / (1 - np.diag(X @ inverse @ X.T))
    Z = (X[:, 1:] - X[:, 1:].mean(axis=0)) / X[:, 1:].std(axis=0)
    w0, w1 = 0.0001 * rent.mean(), 0.0001 * np.mean(rent * area)
    score, has = 3 - 0.002 * rent, balcony == 1
    return {
        "slope": np.cov(area, rent)[0, 1] / area.var(ddof=1),
        "first_residual": rent[0] - fit(rent, age) @ [1, age[0]],
        "r_squared": np.corrcoef(area, rent)[0, 1] ** 2,
        "area_given": fit(area, rent) @ [1, 1500],
        "held_fixed": 25 * both[2],
        "dummy": fit(rent, area, age, balcony) @ [1, 80, 10, 0],
        "parabola": np.polyval(np.polyfit(area, rent, 2), 130),
        "held_out": np.mean((rent[30:] - design(area[30:]) @ fit(rent[:30], area[:30])) ** 2),
        "absolute_loss": np.abs(rent - 500 - 11 * area).mean(),
        "best_constant": min(np.abs(rent - one).mean() for one in rent),
        "two_updates": w1 + 0.0001 * np.mean((rent - w0 - w1 * area) * area),
        "cross_validation": np.mean([fold_rmse(np.arange(40) // 8 == k) for k in range(5)]),
        "adjusted_r_squared": 1 - rss(rent, age, balcony) / 37 / rent.var(ddof=1),
        "standard_error": np.sqrt(rss(rent, age) / 38 / (40 * age.var())),
        "interval_end": both[1] + 2.0261925 * np.sqrt(rss(rent, area, age) / 37 * inverse[1, 1]),
        "ridge": np.linalg.solve(Z.T @ Z + 10 * np.eye(2), Z.T @ rent)[0],
        "log_loss": np.mean(np.logaddexp(0, score) - quick * score),
        "interaction": fit(rent[has], area[has])[1],
        "elasticity": 100 * np.expm1(np.log(2) * fit(np.log(rent), np.log(area))[1]),
        "robust_error": np.linalg.norm((inverse @ X.T)[1] * left_out),
        "adjusting": fit(rent, balcony, area)[2] * fit(area, balcony)[1],
        "rate_ratio": 100 * (enquiries[has].mean() / enquiries[~has].mean() - 1),
    }


@pytest.mark.parametrize("seed", "abc")
def test_each_numeric_key_agrees_with_its_formula(seed):
    flats = draw_flats(seed)
    keys = {id: one.answer(flats) for id, one in calculations().items()}
    assert keys == pytest.approx(by_formula(flats), rel=1e-6)


def test_the_tests_have_every_lesson_whatever_a_fork_has_released():
    assert choice.RELEASED.parent.name == "tests" and choice.released("learner") == choice.ALL


def test_no_task_comes_from_a_lesson_that_the_release_skips(tmp_path, monkeypatch):
    (released := tmp_path / "released.txt").write_text("00-04,10")
    monkeypatch.setattr(choice, "RELEASED", released)
    for through, taught in {"10": "02 03 04 10", "12": "02 03 04 10 11 12"}.items():
        for _ in range(20):
            slots = new_plan(Options("week", through)).slots
            used = {(SKILLS | calculations())[slot.topic].lesson for slot in slots}
            assert used <= set(taught.split())
    assert new_plan(Options("week", "10", skills=["leak"])).options.skills == ["leak"]


def test_a_repeated_id_is_called_that(assign, capsys):
    assert assign(["007", "8", "007"]) == 1
    assert "Rows 2 and 4 of roster.csv both have the id '007'" in capsys.readouterr().err


@pytest.mark.parametrize("encoding", ["cp1250", "utf-8"])
def test_letters_that_may_be_misread_are_shown(tmp_path, capsys, encoding):
    (roster := tmp_path / "roster.csv").write_text("id;town\n1;Łódź\n", encoding)
    assert run("assign", tmp_path / "week", "--roster", roster, "--through", "02") == 0
    said = capsys.readouterr().out
    assert ("'£ódŸ'" in said and "CSV UTF-8" in said) == (encoding == "cp1250")
