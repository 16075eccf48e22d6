"""The glossary and the lessons' bold terms agree, in both directions."""

import pytest

from course_lib import lessons
from course_tools.site import glossary

WRITTEN = (lessons.FOLDER / "source" / "glossary.md").read_text("utf-8")
ENTRIES = glossary.entries(WRITTEN)
DEFINED = [glossary.key(name) for names, _ in ENTRIES for name in names]

# Bold for another reason than to define a term.
EMPHASIS = """
Shift + Enter, Kernel > Restart Kernel and Run All Cells, assign, move, updated together,
$R^2$ can be negative, the right shape, independent noise, constant spread, roughly normal noise,
independence, spread, normal, bend, runs, fan out, findings, linear, break, resume here,
no standard errors p-values intervals or leverage, lab, object, class, method, frontage, by chance,
something that we can see, the hidden value itself, no confounder is missing,
the treatment came first, the groups overlap, the shape is right,
a loss is minus the log of a density, hands in
"""


@pytest.fixture(scope="module")
def places():
    return glossary.bold_terms(lessons.lessons())


def test_every_line_is_an_entry_and_no_term_stands_twice():
    assert len(ENTRIES) == WRITTEN.count("\n- ")
    assert len(set(DEFINED)) == len(DEFINED)


def test_a_lesson_teaches_every_term_in_the_glossary(places):
    unlinked = [names for names, meaning in ENTRIES if "[Lesson" not in meaning]
    assert [names for names in unlinked if places.keys().isdisjoint(map(glossary.key, names))] == []


def test_every_bold_term_is_in_the_glossary(places):
    known = {*DEFINED, *map(glossary.key, EMPHASIS.split(","))}
    missing = [term for term in places if term not in known and any(map(str.isalpha, term))]
    assert not missing, f"Define {missing} in notebooks/source/glossary.md, or add to EMPHASIS."


def test_a_term_links_to_the_section_that_teaches_it(tmp_path):
    source = tmp_path / "12_splines" / "lesson.md"
    source.parent.mkdir()
    source.write_text(
        "# 12. Splines\n\nA **spline**.\n\n## Joins\n\nTwo **knots**, `a**2 + b**2`.\n"
    )
    places = glossary.bold_terms([lessons.Lesson(source)])
    assert places == {"spline": {"12": "12_splines.md"}, "knot": {"12": "#lesson-12-joins"}}
    page = glossary.page("# Glossary\n\n- **knot**: A join.\n", places)
    assert "knot\n  A join. [Lesson 12](#lesson-12-joins)" in page
