"""The cells of a text file. charset-normalizer decodes it, CleverCSV finds its separator."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

from charset_normalizer import from_bytes
from clevercsv import Detector

from course_lib.data.grid import Grid, check_span, collect

SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars", " ": "spaces"}
NO_SEPARATOR = "\x1f"  # A control character that text does not hold: each line is one cell.


def read_text(
    path: Path, separator: str | None, encoding: str | None, skip: list[int], notes: list[str]
) -> Grid:
    text = _decode(path, encoding, notes)
    if re.match(r'\s*(<!doctype|<html|<\?xml|\[?\s*\{\s*")', text, re.IGNORECASE):
        raise ValueError(
            f"{path.name!r} is a web page, XML or JSON, not a table. Download or export the data "
            "itself as CSV."
        )
    if declared := re.match(r'"?sep=(.)"?[^\w\r\n]*[\r\n]', text, re.IGNORECASE):
        separator, skip = separator or declared[1], [1, *skip]
    stream = io.TextIOWrapper(io.BytesIO(text.encode()), encoding="utf-8")
    line_count = max(text.count("\n"), text.count("\r"))
    del text
    sample = _sample(stream)
    stream.seek(0)
    if separator is None:
        dialect = Detector().detect(sample, delimiters=list(SEPARATORS), method="consistency")
        if dialect is None:
            raise ValueError(
                'It is not clear what separates the cells. Say so, as in separator=";" '
                '(or "," or "\\t" for tabs or " " for spaces).'
            )
        separator = dialect.delimiter or NO_SEPARATOR
        if separator in SEPARATORS and separator != ",":
            notes.append(f"Cells are separated by {SEPARATORS[separator]}.")
    check_span(line_count, 1 + sample.count(separator) // (1 + sample.count("\n")))
    lines: Iterable[str] = stream
    if separator == " ":
        lines = (line.replace("\t", " ").strip() for line in stream)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        return collect(reader, separator, skip)
    except csv.Error as error:
        raise ValueError(
            f"The cells cannot be told apart at line {reader.line_num} ({error}). Look there and "
            'above for a quotation mark (") that is not closed at the end of its cell.'
        ) from None


def _decode(path: Path, encoding: str | None, notes: list[str]) -> str:
    # A sample of one byte turns off the guess from how the text looks, which misjudges short
    # tables. The first candidate that decodes the whole file wins.
    match = from_bytes(
        path.read_bytes(),
        cp_isolation=[encoding] if encoding else ["utf_8", "utf_16", "cp1252"],
        steps=1,
        chunk_size=1,
        threshold=10,
        preemptive_behaviour=False,
    ).best()
    if match is None or "\0" in str(match):
        raise ValueError(
            f"{path.name!r} is not an xlsx workbook, nor text in "
            f"{encoding or 'UTF-8, UTF-16 or Windows-1252'}. Save it as xlsx or as CSV UTF-8, "
            'or name its encoding, as in encoding="cp1251".'
        )
    if match.encoding == "cp1252" and not encoding:
        notes.append("Text is read as Windows-1252; if letters look wrong, pass encoding=.")
    return unicodedata.normalize("NFC", str(match))


def _sample(lines: Iterable[str]) -> str:
    """Some rows of the table, with nothing in them that only looks like a separator."""
    top = "".join(line for line in islice(lines, 200) if not line.startswith("#"))
    rows = re.sub(r'"[^"]*"', "text", top).replace("'", "").replace("\\", "").split("\n")
    rows = [
        re.sub(" +", " ", row[:2000]).strip(" ") for row in rows if re.search(r"[\d,;\t|]", row)
    ]
    return "\n".join(rows[-60:])
