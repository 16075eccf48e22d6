"""The site's glossary links each term to the sections that teach it."""

from course_lib import lessons
from course_tools.site import glossary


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
