"""The glossary. Its definitions are written; its links come from where the lessons use bold."""

import re
from collections import defaultdict

from course_lib.lessons import Lesson, slug
from course_tools.site.markup import anchor, blocks, fenced

BOLD = re.compile(r"\*\*(?=\S)(.+?)\*\*")
CODE = re.compile(r"```.*?```|`[^`]*`|\{\{ .+? \}\}", re.DOTALL)
ENTRY = re.compile(r"^- ((?:\*\*.+?\*\*(?:, )?)+): (.+)$", re.MULTILINE)

Places = dict[str, dict[str, str]]  # {term's key: {lesson's number: link to the section}}


def key(term: str) -> str:
    """What two spellings of a term share.

    >>> key("Least-squares lines") == key("least squares line")
    True
    """
    return slug(term).removesuffix("s")


def bold_terms(lessons: list[Lesson]) -> Places:
    """For each term in bold, the first section in which each lesson sets it so."""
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


def _called(number: str) -> str:
    """>>> _called("00"), _called("04b")
    ('Lesson 0', 'Lab 4b')
    """
    return f"{'Lab' if number.endswith('b') else 'Lesson'} {number.removeprefix('0')}"


def page(written: str, places: Places) -> str:
    listed = []
    for names, meaning in sorted(entries(written), key=lambda entry: slug(entry[0][0])):
        taught = {n: link for name in names[::-1] for n, link in places.get(key(name), {}).items()}
        links = ", ".join(f"[{_called(n)}]({link})" for n, link in sorted(taught.items()))
        listed.append("\n".join([*names, f"  {meaning} {links}"]))
    return blocks(ENTRY.sub("", written).strip(), fenced("{glossary}", blocks(*listed)))
