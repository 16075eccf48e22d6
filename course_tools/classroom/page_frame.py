"""Pieces of HTML for the overview's pages, which run no script and load nothing."""

import base64
import struct
from collections.abc import Iterable
from contextlib import suppress
from html import escape

from course_lib.practice.display import inline, with_mathml

POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"
PNG_START = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"  # then come its width and its height
MOST_PICTURE_BYTES, MOST_PIXELS_A_SIDE = 2_000_000, 4000
STYLE = """
body { font: 16px/1.45 system-ui, sans-serif; margin: 2em auto; padding: 0 1em; max-width: 76em }
p, li { max-width: 52em }
table { border-collapse: collapse; margin: 0.5em 0 }
th, td { text-align: left; vertical-align: top; padding: 0.3em 0.6em;
  border-bottom: 1px solid #ccc }
td ul { margin: 0; padding-left: 1.1em }
summary { cursor: pointer }
body > details { margin: 0.4em 0 }
pre { background: #f4f4f4; padding: 0.6em; white-space: pre-wrap; overflow-wrap: anywhere }
pre.output { background: none; border-left: 3px solid #ccc; margin-left: 1em }
img { display: block; max-width: 100%; margin: 0.5em 0 }
.helped { background: #e9def5 }
.grid { overflow: auto; max-height: 80vh; font-size: 14px; white-space: nowrap }
.grid thead th { position: sticky; top: 0; background: white; z-index: 1 }
.grid tbody th { position: sticky; left: 0; background: white }
.grid td { padding: 0 }
.grid td > * { display: block; padding: 0.3em 0.6em; color: inherit }
.done { background: #cdeee2 } .stuck { background: #fbe3ad } .begun { background: #e3eef8 }
"""


def text(words: str, most: int = 200) -> str:
    """Anyone's words, shortened, as HTML that shows them and does nothing."""
    return escape(words if len(words) <= most else f"{words[:most]}…")


def picture(encoded: str, description: str) -> str:
    """Anyone's PNG picture, given in Base64. If it is anything else or is too large, a remark."""
    with suppress(ValueError, struct.error):
        data = base64.b64decode(encoded)
        size = struct.unpack_from(">II", data, len(PNG_START))
        is_small = len(data) <= MOST_PICTURE_BYTES and max(size) <= MOST_PIXELS_A_SIDE
        if data.startswith(PNG_START) and is_small:
            address = f"data:image/png;base64,{base64.b64encode(data).decode()}"
            return f'<img src="{address}" alt="{text(description)}" loading="lazy">'
    return "<p><small>A picture is left out: it is too large, or is not a PNG file.</small></p>"


def course_text(markdown: str) -> str:
    """The course's own Markdown as HTML. Formulas become MathML, which needs no script."""
    return with_mathml(inline(markdown))


def table(headings: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    """A table of pieces of HTML."""
    head = "".join(f"<th>{heading}</th>" for heading in headings)
    body = "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in rows)
    return f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"


def bullets(lines: Iterable[str]) -> str:
    inside = "".join(f"<li>{line}</li>" for line in lines)
    return f"<ul>{inside}</ul>" if inside else ""


def document(title: str, parts: Iterable[str]) -> bytes:
    head = (
        f'<meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="{POLICY}">'
        '<meta name="viewport" content="width=device-width">'
        f"<title>{text(title)}</title><style>{STYLE}</style>"
    )
    body = "\n".join([f"<h1>{text(title)}</h1>", *parts])
    page = f'<!doctype html>\n<html lang="en"><head>{head}</head><body>{body}</body></html>\n'
    return page.encode(errors="replace")
