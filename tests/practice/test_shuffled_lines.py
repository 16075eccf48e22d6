import ast
from itertools import permutations

from course_lib.practice import catalogue, hint, plain_source, record, tutor
from course_lib.practice.exercises import Function
from course_lib.practice.labs import Step
from course_lib.practice.shuffled_lines import shuffled_lines


def rows(text):
    stripped = (row.strip() for row in text.splitlines())
    return [row for row in stripped if row and not row.startswith("#")]


def test_every_solution_gives_all_its_lines_in_another_order_or_none():
    offered = set()
    for exercise in catalogue.exercises().values():
        source = exercise.solution
        if isinstance(exercise, Function):
            source = plain_source.split(plain_source.plain(exercise.reference))[1]
            body = ast.parse(f"def f():\n{source}").body[0].body
            assert shuffled_lines(exercise) or len(body) == 1, exercise.id
        if shuffled := rows(shuffled_lines(exercise)):
            assert sorted(shuffled) == sorted(rows(source)), exercise.id
            assert shuffled != rows(source), exercise.id
            offered.add(type(exercise))
    assert {Function, Step} <= offered


def test_the_order_never_works_even_where_several_orders_do():
    code = "a = 1\nb = max(\n    2, 3\n)  # two rows\n# a remark\nc = a + b"
    step = Step("", "", makes="c", code=code, hints=[], why="")
    units = ["a = 1", "b = max(\n    2, 3\n)  # two rows", "c = a + b"]
    failing = {"\n".join(order) for order in permutations(units) if order[-1] != "c = a + b"}
    seen = set()
    for number in range(40):
        step.id = f"step_{number}"
        seen.add(shuffled_lines(step))
    assert seen == failing


def test_the_lines_follow_the_last_hint_and_count_as_help(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("COURSE_PROGRESS")
    monkeypatch.setattr(tutor, "_hints_shown", tutor.Counter())
    exercise = catalogue.find("exercises", "fit_line")
    lines = shuffled_lines(exercise)
    assert not any(lines in hint("fit_line").message for _ in exercise.hints)
    assert lines in hint("fit_line").message and lines in hint("fit_line").message
    assert record.load()[0].entry("exercises", "fit_line").help_seen == ["hint"]


def test_a_solution_of_one_line_is_not_given_away(monkeypatch):
    monkeypatch.setattr(tutor, "_hints_shown", tutor.Counter())
    for id in "predict_line", "residual_by_hand":
        assert not any("out of order" in hint(id).message for _ in range(6))
