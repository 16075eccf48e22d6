"""The paper exam."""

import re
from dataclasses import replace

from course_lib.practice import catalogue
from course_tools.classroom.graded.paper_exam import Request, variants
from course_tools.classroom.page_frame import course_text
from tests.classroom.scripted import run


def ids(variant):
    return [one.id for one, _ in variant.choices] + [one.id for one in variant.calculations]


def test_variants_differ_only_in_order_and_numbers():
    first, second, *_ = variants(Request(through="07"), "seed")
    assert ids(first) != ids(second) and sorted(ids(first)) == sorted(ids(second))
    assert {one.lesson for one, _ in first.choices} == {f"0{number}" for number in range(1, 8)}
    answers = {one.id: one.written for one in first.calculations}
    assert all(one.written != answers[one.id] for one in second.calculations)


def test_by_hand_tasks_come_from_the_lessons_so_far():
    (variant,) = variants(Request(through="02", variants=1, choices=0), "seed")
    assert "residual_by_hand_again" in ids(variant)
    assert {one.lesson for one in variant.calculations} == {"01", "02"}


def test_a_long_exam_on_the_whole_course(tmp_path):
    assert run("paper-exam", tmp_path, "--choices", 60, "--calculations", 30, "--seed", 1) == 0
    assert "{{" not in (tmp_path / "key-D.html").read_text("utf-8")


def test_leaving_out_a_question_replaces_that_one_alone():
    request = Request(through="07")
    before = ids(variants(request, "seed")[0])
    after = ids(variants(replace(request, leave_out=before[:1]), "seed")[0])
    assert set(before) - set(after) == {before[0]} and len(after) == len(before)


def test_the_printed_key_names_the_right_option_on_the_printed_paper(tmp_path):
    assert run("paper-exam", tmp_path, "--through", "07", "--variants", "2") == 0
    for letter in "AB":
        paper, key = ((tmp_path / f"{n}-{letter}.html").read_text("utf-8") for n in ("exam", "key"))
        sections = re.findall("<section>.*?</section>", paper, re.DOTALL)
        rows = re.findall(r"<td><b>([A-F])</b>.*?<small>(\w+)</small></td></tr>", key, re.DOTALL)
        assert (len(sections), len(rows)) == (18, 12)
        for section, (answer, id) in zip(sections, rows, strict=False):
            right = catalogue.find("questions", id).right_option
            assert f"<b>{answer}</b>&ensp;{course_text(right.text)}</p>" in section
            assert course_text(right.why) not in paper
    assert run("paper-exam", tmp_path) == 1  # the keys of printed papers are never replaced
