"""The home page: its written text, a card for each lesson, and the site's navigation."""

import re
from html import escape
from pathlib import Path

from course_lib.lessons import Lesson
from course_lib.practice.display import inline
from course_lib.publish.editions import Built
from course_lib.publish.site import markup


def page(written: str, built: dict[Lesson, Built], pictures: Path) -> str:
    """The cards take the place of the line `::lessons`."""
    cards = "\n".join(_card(lesson, parts, pictures) for lesson, parts in built.items())
    return markup.blocks(
        written.replace("::lessons", markup.raw(f'<div class="lessons">{cards}</div>')),
        markup.contents((lesson.name for lesson in built), ":hidden:", ":caption: Lessons"),
        markup.contents(["glossary", "formulas", "library"], ":hidden:", ":caption: Look up"),
    )


def _card(lesson: Lesson, built: Built, pictures: Path) -> str:
    """The lesson's title, its opening question, and its first explorer or other picture."""
    outputs = [out for _, made in built for cell in made for out in cell.get("outputs", [])]
    shown = [output.data for output in outputs if "text/html" in output.get("data", {})]
    shown.sort(key=lambda data: not data.get("text/plain", "").startswith("Explorer"))
    stored = markup.STORED_PICTURE.search("".join(data["text/html"] for data in shown))
    picture = f'<img alt="" src="{markup.save_picture(stored[2], pictures)}">' if stored else ""
    opening = built[0][1][0].source
    question = re.search(r"^> (.+)", opening, re.M) or re.search(r"^(\w.*?[.?])", opening, re.M)
    return (
        f'<a href="{lesson.name}.html">{picture}'
        f"<strong>{lesson.number.removeprefix('0')}. {escape(lesson.title)}</strong>"
        f"<span>{inline(question[1]) if question else ''}</span></a>"
    )
