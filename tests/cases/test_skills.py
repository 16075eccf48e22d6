"""Every skill gives fair cases, whose briefs give nothing away."""

import re
from dataclasses import replace
from itertools import combinations, product
from xml.etree import ElementTree

import numpy as np
import pytest

from benchmarks import case_routes
from benchmarks.cases import worked
from course_lib import lessons
from course_lib.cases import SKILLS, Key, Task, charts, debrief, describe, draw, judge
from course_lib.cases.complications import COMPLICATIONS, kinds_for
from course_lib.cases.settings import settings

SINGLES = [(skill, kind) for skill in COMPLICATIONS for kind in kinds_for([skill])]
METHODS = re.compile(
    r"regress|linear|polynom|logarithm|outlier|leak|interact|confound|mediat|collid|cluster|"
    r"robust|ridge|lasso|poisson|imput|validat|season|drift|duplicate",
    re.IGNORECASE,
)


def test_each_skill_has_a_complication():
    assert COMPLICATIONS.keys() == SKILLS.keys()


@pytest.mark.parametrize("skill", SKILLS)
def test_the_section_that_teaches_a_skill_exists(skill):
    source = lessons.lesson(SKILLS[skill].lesson).source.read_text("utf-8")
    assert f"## {SKILLS[skill].heading}" in source.splitlines()


@pytest.mark.parametrize(("skill", "kind"), SINGLES)
def test_sound_routes_pass_and_the_careless_one_is_named(skill, kind):
    case = draw(skill, seed=0, kind=kind)
    key = Key.from_json(case.key.to_json())
    assert key == case.key
    assert judge(key, worked(case)).passed
    assert judge(key, case_routes.checklist(case.task)).passed
    assert not judge(key, case_routes.mean(case.task)).passed

    verdict = judge(key, key.careless[0].answer)
    assert not verdict.passed and verdict.resembles.neglects == skill
    report = debrief(key, verdict)
    assert report.page.count("<img alt=") == 2 and SKILLS[skill].heading in report.message
    assert "nan" not in charts.svg(key.planted[0].chart)
    assert ElementTree.fromstring(charts.svg(key.planted[0].chart)).tag.endswith("svg")
    assert set(key.planted[0].columns) <= set(case.task.table)
    assert not METHODS.search(describe(case.task))


@pytest.mark.parametrize("skill", ["curve", "category", "outliers", "leak", "log", "mediator"])
def test_an_independent_careless_line_fails(skill):
    case = draw(skill, seed=1)
    assert not judge(case.key, case_routes.line(case.task)).passed


def test_neither_always_using_the_group_nor_always_dropping_it_passes():
    def passes(skill, uses_group):
        case = draw(skill, seed=0)
        task, dropped = case.task, [] if uses_group else [case.key.group]
        task = replace(
            task, table=task.table.drop(columns=dropped), new=task.new.drop(columns=dropped)
        )
        return judge(case.key, case_routes.line(task)).passed

    assert passes("known_groups", uses_group=True) and not passes("groups", uses_group=True)
    assert passes("groups", uses_group=False) and not passes("known_groups", uses_group=False)


@pytest.mark.slow
def test_the_worked_code_passes_for_every_pair_of_skills():
    for pair in combinations(COMPLICATIONS, 2):
        for kind in kinds_for(pair):
            case = draw(pair, seed=0, kind=kind)
            assert judge(case.key, worked(case)).passed, (pair, kind)


def test_a_seed_of_any_size_gives_the_same_case_again():
    first, again, other = (draw(seed=seed) for seed in (2**300, 2**300, 2**300 + 1))
    assert first.key == again.key != other.key
    assert Task.from_json(first.task.to_json()).files() == again.task.files()


def test_early_cases_need_nothing_from_later_lessons():
    for seed in range(20):
        case = draw(seed=seed, through="05")
        assert case.task.kind == "predict" and not case.task.table.isna().any(axis=None)
        assert all(SKILLS[skill].lesson <= "05" for skill in case.key.skills)


def test_the_key_says_which_rows_were_changed():
    case = draw("outliers", seed=2)
    y = case.task.table[case.task.target]
    assert case.key.planted[0].rows == np.flatnonzero(y > 4 * y.median()).tolist() != []


def test_the_signs_of_a_trap_also_turn_up_where_there_is_none():
    texts = " ".join(describe(draw("plain", seed=seed).task) for seed in range(25))
    for sign in ["typed in", "older system", "new to us", "as an estimate", ": 1 ", "skip a field"]:
        assert sign in texts


def test_the_debrief_explains_a_remark_only_where_it_meant_nothing():
    seen = set()
    for skill, seed in product(["plain", "outliers"], range(12)):
        case = draw(skill, seed=seed)
        report = debrief(case.key, judge(case.key, case.key.sound.answer)).message
        remarked, cleared = "typed in" in case.task.brief, "No value was mistyped" in report
        assert cleared == (remarked and skill == "plain")
        seen.add((skill, remarked))
    assert seen == {("plain", True), ("plain", False), ("outliers", True)}


def test_a_total_for_a_year_has_no_season():
    for seed in range(15):
        task = draw("season", seed=seed).task
        assert "year" not in task.columns[task.target]


@pytest.mark.parametrize("setting", settings().values(), ids=lambda one: one.name)
def test_a_setting_has_distinct_columns(setting):
    parts = [setting.group, setting.amount, setting.event, setting.treatment, setting.estimate]
    parts += [setting.marker.number, setting.category, *setting.numbers]
    parts += [setting.count, setting.count.exposure] if setting.count else []
    assert len({part.name for part in parts}) == len(parts)
    assert [bool(number.sign) for number in setting.numbers] == [True] * 4 + [False]
    assert len(setting.category.levels) == 4


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"skills": "leek"}, "Did you mean 'leak'"),
        ({"level": 3}, "The level is 1"),
        ({"skills": "plain", "level": 2}, "only level 1"),
        ({"skills": ["leak", "mediator"]}, "There is no case"),
        ({"through": "02"}, "Cases start at lesson 04"),
    ],
)
def test_an_impossible_request_is_explained(arguments, words):
    with pytest.raises(ValueError, match=words):
        draw(**arguments, seed=0)
