"""`python -m scripts.datasets [NAME ...]` rebuilds those datasets, or all of them."""

import sys
from importlib import import_module
from pathlib import Path

import pandas as pd

HERE = Path(__file__).resolve().parent
FOLDER = HERE.parents[1] / "course_lib" / "data" / "bundled"


def write(table: pd.DataFrame | pd.Series, file: Path) -> None:
    file.parent.mkdir(exist_ok=True)
    table.to_csv(file, index=False, float_format="%.12g", lineterminator="\n")


def main(names: list[str]) -> None:
    for script in sorted(HERE.glob("[a-z]*.py")):
        for build in import_module(f"scripts.datasets.{script.stem}").TABLES:
            if build.__name__ in names or not names:
                table, file = build(), FOLDER / f"{build.__name__}.csv"
                if isinstance(table, tuple):  # a challenge's rows, and their held-back targets
                    table, targets = table
                    write(targets, FOLDER / "held_back" / file.name)
                write(table, file)
                print(f"{file.name}: {len(table)} rows")


if __name__ == "__main__":
    main(sys.argv[1:])
