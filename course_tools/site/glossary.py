"""The glossary page. Each term links to the lessons that show it in bold."""

from collections import defaultdict

from course_lib.lessons import Lesson, slug
from course_tools.authoring.terms import ENTRY, entries, in_bold, key
from course_tools.site.markup import anchor, blocks, fenced

Places = dict[str, dict[str, str]]  # {term's key: {lesson's number: link to the section}}


def bold_terms(lessons: list[Lesson]) -> Places:
    """For each bold term, a link to its first section in each lesson."""
    places: Places = defaultdict(dict)
    for lesson in lessons:
        for part in lesson.parts():
            for term in in_bold(part.text) if part.kind == "prose" else []:
                link = f"#{anchor(lesson.number, part.section)}"
                places[key(term)].setdefault(
                    lesson.number, link if part.section else f"{lesson.name}.md"
                )
    return dict(places)


def _lesson_label(number: str) -> str:
    """>>> _lesson_label("00"), _lesson_label("04b")
    ('Lesson 0', 'Lab 4b')
    """
    return f"{'Lab' if number.endswith('b') else 'Lesson'} {number.removeprefix('0')}"


def page(written: str, places: Places) -> str:
    listed = []
    for names, meaning in sorted(entries(written), key=lambda entry: slug(entry[0][0])):
        taught = {n: link for name in names[::-1] for n, link in places.get(key(name), {}).items()}
        links = ", ".join(f"[{_lesson_label(n)}]({link})" for n, link in sorted(taught.items()))
        listed.append("\n".join([*names, f"  {meaning} {links}"]))
    return blocks(ENTRY.sub("", written).strip(), fenced("{glossary}", blocks(*listed)))
