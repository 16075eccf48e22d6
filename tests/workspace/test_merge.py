"""What becomes of each thing that a learner can do to a notebook, when the lesson changes."""

from copy import deepcopy
from uuid import uuid4

import pytest
from hypothesis import given
from hypothesis import strategies as st

from course_lib.lessons import notebook_format
from course_tools.workspace.merge import BOTH, EARLIER, GONE, RESTARTED, STRANDED, carry

PROSE, CORRECTED = "A line has a slope and an intersept.", "A line has a slope and an intercept."
FIT, REFIT = "x = 1\nslope = 2 * x\nprint(slope)", "x = 1\nslope = 3 * x\nprint(slope)"
STUB = 'def f(x):\n    return ...\n\n\ncheck("f", f)'
ANSWER = STUB.replace("...", "x")


def cell(source, id=None):
    kind = "markdown" if source[:1].isupper() and "=" not in source else "code"
    made = {
        "cell_type": kind,
        "id": id or notebook_format.cell_id(source),
        "metadata": {},
        "source": source,
    }
    if not id and (role := notebook_format.evident_role(made)):
        made["metadata"][notebook_format.KEY] = role
    return made


def after(old, theirs, new):
    """The texts once `new` replaces `old`. In `theirs`, a pair is an edit and a string is added."""
    cells = [
        cell(one[0]) | {"source": one[1]}
        if isinstance(one, tuple)
        else cell(one, None if one in old else str(uuid4()))
        for one in theirs
    ]
    return [one["source"] for one in carry(cells, list(map(cell, new))).cells]


def test_an_outdated_cell_is_replaced_and_a_note_stays_below_it():
    old, new = [PROSE, FIT], ["New first words.", CORRECTED, "x", REFIT]
    assert after(old, [PROSE, "Mine.", FIT, ""], new) == [*new[:2], "Mine.", *new[2:]]


def test_an_edit_to_a_cell_that_the_course_left_alone_stays_in_place():
    assert after([PROSE], [PROSE, (FIT, "x = 5")], [CORRECTED, FIT]) == [CORRECTED, "x = 5"]


def test_when_both_changed_a_cell_todays_runs_last():
    mine = FIT.replace("x = 1", "x = 7")
    assert after([], [(FIT, mine)], [REFIT]) == [BOTH, mine, REFIT]


@pytest.mark.parametrize(
    ("old", "mine", "new", "expected"),
    [
        (PROSE, f"{PROSE}\n\nMy note.", CORRECTED, [CORRECTED, "My note."]),
        (FIT, f"import math\n{FIT}", REFIT, ["import math", REFIT]),
        (FIT, f"{FIT}\nprint(x)", REFIT, [REFIT, "print(x)"]),
        (FIT, FIT.replace("\n", "\n# why 2?\n", 1), REFIT, [REFIT, "# why 2?"]),
    ],
)
def test_lines_added_to_a_corrected_cell_come_without_the_outdated_text(old, mine, new, expected):
    assert after([], [(old, mine)], [new]) == expected


def test_an_answer_goes_into_its_exercise_even_half_typed_and_without_its_check():
    reworded = STUB.replace("return", "# Think first.\n    return")
    assert after([], [(STUB, ANSWER)], [PROSE, reworded]) == [PROSE, ANSWER]
    assert after([], [(STUB, "def f(x")], [reworded, PROSE])[0] == "def f(x"
    assert after([STUB], [STUB], [reworded]) == [reworded]


def test_an_exercise_with_a_new_signature_shows_it_below_the_answer():
    answer, note = after([], [(STUB, ANSWER)], [STUB.replace("f(x)", "f(x, y)")])
    assert answer == ANSWER and note.startswith(RESTARTED) and "f(x, y)" in note


def test_an_answer_outlives_its_exercise():
    assert after([], [(STUB, "answer = 3")], [PROSE]) == [GONE, "answer = 3", PROSE]


def test_a_pasted_copy_does_not_displace_its_original():
    original = cell(STUB) | {"source": ANSWER}
    pasted = deepcopy(original) | {"id": str(uuid4()), "source": f"# second go\n{ANSWER}"}
    first, second = carry([pasted, original], [cell(f"# New.\n{STUB}")]).cells
    assert (first["source"], second["source"]) == (pasted["source"], ANSWER)
    assert notebook_format.KEY not in first["metadata"]


@pytest.mark.parametrize("old", ["project.show(1)", "from course_lib import gone\nx = 1"])
def test_edited_code_that_can_no_longer_run_is_kept_as_text(old):
    note, _ = after([], [(old, old.replace("1", "2"))], [PROSE])
    assert note.startswith(STRANDED) and old.replace("1", "2") in note


def test_settings_stay_as_written_and_new_ones_join_them():
    old = 'FILE = "a"\nTARGET = "y"'
    mine = '# rents\nFILE = "mine.csv"\nTARGET = ["half'
    assert after([], [(old, mine)], [f"{old}\nGROUP = None"]) == [f"{mine}\nGROUP = None"]


def test_an_exercise_with_new_numbers_in_its_code_shows_them():
    old = 'x = [1, 2]\ntotal = ...\ncheck("total", total)'
    _, note = after([], [(old, old.replace("...", "3"))], [old.replace("2", "5")])
    assert note.startswith(RESTARTED) and "[1, 5]" in note


def test_an_edited_cell_with_a_star_import_stays_code():
    mine = "from math import *\nsqrt(4)"
    assert after([], [("y = 2", mine)], [PROSE]) == [mine, PROSE]


def showing(text, one):
    return one | {"outputs": [{"output_type": "stream", "name": "stdout", "text": text}]}


def shown(theirs, new):
    """The text of each output, once a lesson whose outputs are its cells' own code is merged."""
    today = [showing(one["source"], one) for one in map(cell, new) if one["cell_type"] == "code"]
    by_text = {one["source"]: one for one in today}
    cells = carry(theirs, [by_text.get(source) or cell(source) for source in new]).cells
    return [output["text"] for one in cells for output in one.get("outputs", [])]


@pytest.mark.parametrize(
    ("new", "stands"),
    [
        (["x = 1", "Add 2.", STUB], True),
        (["New words.", "x = 1", "Add 2.", STUB], True),
        (["x = 1", "Add 3.", STUB], False),
        (["x = 5", "Add 2.", STUB], False),
        (["x = 1", "Add 2.", f"# New.\n{STUB}"], False),
        (["x = 1"], False),
    ],
)
def test_a_verdict_stands_only_under_the_exercise_that_earned_it(new, stands):
    answer = showing("Correct", cell(STUB) | {"source": ANSWER})
    assert ("Correct" in shown([cell("x = 1"), cell("Add 2."), answer], new)) == stands


@pytest.mark.parametrize(
    ("mine", "left"),
    [
        ("unused = 2 * 3", 4),
        ("def helper(a):\n    return a.pop()", 4),
        ("b = 5", 2),
        ("rate = 5", 1),  # `g`, which is defined above, reads it
        ("table.dropna(inplace=True)", 1),
        ("table['a'] = 0", 1),
        ("%run mine.py", 1),
    ],
)
def test_stored_outputs_stop_where_the_learners_code_could_change_them(mine, left):
    lesson = ["def g(): return rate", "g()", "c = b", "print(c)"]
    theirs = list(map(cell, lesson))
    theirs.insert(1, showing("mine", cell(mine, str(uuid4()))))
    assert shown(theirs, lesson) == [lesson[0], "mine", *lesson[1:left]]


def test_a_cell_that_was_edited_and_not_run_loses_the_stored_output():
    edited = showing("old output", cell(FIT) | {"source": REFIT})
    assert shown([edited], [FIT, "print(slope + 1)"]) == []


POOL = [PROSE, CORRECTED, FIT, REFIT, STUB, f"# New.\n{STUB}", "Other words.", "y = 2", 'quiz("q")']
releases = st.lists(st.sampled_from(POOL), unique=True, min_size=1)
ACTS = ["add", "append", "replace", "move"]
acts = st.lists(st.tuples(st.sampled_from(ACTS), st.integers(0, 99)), max_size=6)


@given(releases, st.lists(st.tuples(acts, releases), min_size=1, max_size=3))
def test_no_work_is_lost_or_doubled_over_several_releases(first, rounds):
    cells = list(map(cell, first))
    for round_, (doings, release) in enumerate(rounds):
        for step, (act, place) in enumerate(doings):
            word, chosen = f"mine_{round_}_{step}_", cells[place % len(cells)]
            if act == "add":
                cells.insert(place % len(cells), cell(word, str(uuid4())))
            elif act == "move":
                cells.append(cells.pop(place % len(cells)))
            else:
                chosen["source"] = f"{chosen['source']}\n{word}" if act == "append" else word
        mine = sorted(w for one in cells for w in one["source"].split() if w.startswith("mine_"))
        today = list(map(cell, release))
        cells = carry(cells, today).cells
        assert mine == sorted(w for c in cells for w in c["source"].split() if w in mine)
        ids = [one["id"] for one in cells]
        assert len(set(ids)) == len(ids)
        assert [id for id in ids if len(id) == 8] == [one["id"] for one in today]


def test_the_work_in_a_replaced_lesson_goes_at_its_end_as_text():
    old = [STUB.replace('"f"', f'"old_{number}"') for number in range(5)]
    answers = [stub.replace("...", "x") for stub in old]
    theirs = [cell(FIT), cell("scratch = 1", str(uuid4())), cell("My note.", str(uuid4()))]
    theirs += [cell(stub) | {"source": answer} for stub, answer in zip(old, answers, strict=True)]
    today = [cell(PROSE), cell(FIT), cell(STUB)]
    carried = carry(theirs, today)
    shown = [f"```python\n{code}\n```" for code in ["scratch = 1", *answers]]
    texts = [PROSE, FIT, STUB, EARLIER, shown[0], "My note.", *shown[1:]]
    assert [one["source"] for one in carried.cells] == texts
    assert carried.counts == {"answer": 5, "added": 1, "note": 1}
    assert [one["source"] for one in carry(carried.cells, today).cells] == texts
