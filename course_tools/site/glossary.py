"""The glossary page. Each term links to the lessons that show it in bold."""

import re
from collections import defaultdict

from course_lib.lessons import Lesson, slug
from course_tools.site.markup import anchor, blocks, fenced

BOLD = re.compile(r"\*\*(?=\S)(.+?)\*\*")
CODE = re.compile(r"```.*?```|`[^`]*`|\{\{ .+? \}\}", re.DOTALL)
ENTRY = re.compile(r"^- ((?:\*\*.+?\*\*(?:, )?)+): (.+)$", re.MULTILINE)

Places = dict[str, dict[str, str]]  # {term's key: {lesson's number: link to the section}}


def key(term: str) -> str:
    """A term in a standard form, so that different spellings of it match.

    >>> key("Least-squares lines") == key("least squares line")
    True
    """
    return slug(term).removesuffix("s")


def bold_terms(lessons: list[Lesson]) -> Places:
    """For each bold term, a link to its first section in each lesson."""
    places: Places = defaultdict(dict)
    for lesson in lessons:
        for part in lesson.parts():
            for term in BOLD.findall(CODE.sub("", part.text)) if part.kind == "prose" else []:
                link = f"#{anchor(lesson.number, part.section)}"
                places[key(term)].setdefault(
                    lesson.number, link if part.section else f"{lesson.name}.md"
                )
    return dict(places)


def entries(written: str) -> list[tuple[list[str], str]]:
    """The names and the definition in each line such as `- **weight**, **coefficient**: ...`."""
    return [(BOLD.findall(names), meaning) for names, meaning in ENTRY.findall(written)]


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
