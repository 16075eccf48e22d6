"""The folder that the capstone hands over: its predictions and its report."""

import os
from collections.abc import Iterable, Mapping
from html import escape
from itertools import count
from pathlib import Path
from typing import Any

import pandas as pd

from course_lib.common.files import inert
from course_lib.plots import Picture
from course_lib.project.display import Finding, Shown, Table, boxes_for_missing_letters

PAGE = """<!DOCTYPE html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>{title}</title>
<style>
body {{ font: 14px/1.35 system-ui, sans-serif; max-width: 80em; margin: 1em auto; padding: 0 1em }}
main {{ columns: 22em 2; gap: 2em; margin-top: 1em }}
p {{ margin: 0.3em 0 }} img {{ max-width: 100% }}
h1 {{ font-size: 1.5em }} h2 {{ font-size: 1.1em; margin: 0.8em 0 0.2em; break-after: avoid }}
table {{ border-collapse: collapse; font-size: 0.9em }} th {{ border-bottom: 1px solid }}
td, th {{ padding: 0 0.5em; text-align: right }} tr > :first-child {{ text-align: left }}
.own {{ white-space: pre-wrap; min-height: 6em; padding: 0.5em; border: 1px solid #888 }}
@media print {{ body {{ font-size: 7.5pt; margin: 0 }} }}
</style>
<h1>{title}</h1>
<h2>Conclusions</h2><div class="own">{conclusions}</div>
<main>{body}</main></html>
"""
MOST_ROWS = 12


def new_folder(file: Any) -> Path:
    """A folder that did not exist before, named after the file."""
    endings = (f"_{n}" if n > 1 else "" for n in count(1))
    folders = (Path(f"{Path(file).stem}_results{ending}") for ending in endings)
    folder = next(folder for folder in folders if not os.path.lexists(folder))
    folder.mkdir()  # which fails rather than reuse a folder
    return folder


def write_predictions(path: Path, rows: pd.DataFrame, predictions: pd.DataFrame) -> None:
    """The new rows beside their predictions. Text that would run as a formula gets a ' first."""
    rows = rows.reset_index(drop=rows.index.name in (None, *rows))
    own = rows.astype(object).map(inert)
    own.columns = [f"{name} (given)" if name in predictions else inert(name) for name in rows]
    both = pd.concat([own, predictions.reset_index(drop=True)], axis=1)
    both.to_csv(path, index=False, encoding="utf-8-sig", mode="x")


def report(title: str, conclusions: str, sections: Mapping[str, Iterable[Shown]]) -> str:
    """One page that needs no other file."""
    body = "\n".join(
        f"<h2>{heading}</h2>\n" + "\n".join(map(_html, things))
        for heading, things in sections.items()
        if things
    )
    return PAGE.format(title=escape(title), conclusions=escape(conclusions.strip()), body=body)


def _html(thing: Shown) -> str:
    if isinstance(thing, Finding):
        return f"<p>{escape(thing.text)}</p>"
    if isinstance(thing, Picture):
        with boxes_for_missing_letters():
            return str(thing._repr_mimebundle_()["text/html"])
    top, rest = (Table(part) for part in (thing.frame[:MOST_ROWS], thing.frame[MOST_ROWS:]))
    more = f"<details><summary>{len(rest.frame)} more</summary>{rest._repr_html_()}</details>"
    return top._repr_html_() + more * (len(rest.frame) > 0)
