"""`catch_up` and `fill` in a real kernel, with what an instructor might type."""

import pytest
from nbformat import v4

from course_lib.lessons import lesson
from course_tools.authoring.editions import edition
from course_tools.authoring.slides import AGAIN, CATCH_UP

pytestmark = pytest.mark.slow
LINE = CATCH_UP.format("02", "the-least-squares-line")


@pytest.fixture
def teach(run):
    """Run these cells, none of which may raise, and return what each printed or showed."""

    def teach(*sources):
        cells = [v4.new_code_cell(source) for source in sources]
        run(cells)
        return [
            "".join(one.get("text") or one.data["text/plain"] for one in cell.outputs)
            for cell in cells
        ]

    return teach


def test_catch_up_is_quiet_keeps_what_was_typed_and_stops_at_its_section(teach):
    claim = 'assert slope == 123 and line(0) == intercept and "sk_model" not in globals()'
    said = teach("slope = 123", LINE, claim, 'fill("fit")', "assert 0 < slope < 1")
    assert said[1] == "" and "MSE: 25.8" in said[3]


@pytest.mark.parametrize(
    "above", ["", "slope = 1\n", "def line(x:\n", "for x in y:\n", "print('a\n", "1 / 0\n"]
)
def test_fill_runs_alone_whatever_is_above_it(teach, above):
    assert "MSE: 25.8" in teach(LINE, f'{above} fill("fit")')[1]


def test_a_fill_that_is_still_a_comment_does_nothing(teach):
    assert teach(LINE, 'print("mine")\n# fill("fit")')[1] == "mine\n"


@pytest.mark.parametrize(
    ("answer", "kind"),
    [
        ("solvers.fit_line(height, weight)", "of type `tuple`"),
        ("LinearRegression().fit(height, weight)", "a model"),
    ],
)
def test_a_right_answer_under_a_name_that_later_cells_need_is_moved_aside(teach, answer, kind):
    claim = "assert round(line(130)) == 31 and not callable(my_line)"
    later = CATCH_UP.format("02", "three-ways-to-be-misled")
    said = teach(LINE, f"line = {answer}", claim, later)
    assert "need `line` to be a function" in said[1] and f"{kind}, is now `my_line`" in said[1]
    assert said[2:] == ["", ""]


def test_an_answer_of_the_right_kind_is_left_alone(teach):
    assert teach(LINE, "line = np.poly1d([1, 0])", "print(line(7))")[1:] == ["", "7\n"]


def test_catch_up_names_the_values_that_stopped_it_and_its_advice_works(teach):
    said = teach('height = "tall"', LINE, "del height", LINE, "print(round(line(130)))")
    assert "It uses your `height`" in said[1] and "run `del height`" in said[1]
    assert said[3:] == ["", "31\n"]


def test_a_step_of_a_lab_can_be_filled_after_the_one_before_was_left_blank(teach):
    said = teach(CATCH_UP.format("02b", "fit-the-line"), "budgets = ...", 'fill("engel_fit")')
    assert "Correct" in said[2]


def test_again_shows_the_latest_picture(teach):
    said = teach(LINE, "plots.scatter(height, weight)", AGAIN)
    assert said[1].startswith("Picture: ") and said[2] == said[1]


def test_catching_up_in_the_template_saves_nothing(teach):
    last = [c.source for c in edition(lesson("19"), "live").cells if "catch_up" in c.source][-1]
    assert teach(last, 'assert len(predictions) == 1 and "folder" not in globals()') == ["", ""]
