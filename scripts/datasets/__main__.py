"""`python -m scripts.datasets [NAME ...]` rebuilds those datasets, or all of them."""

import sys
from importlib import import_module
from pathlib import Path

HERE = Path(__file__).resolve().parent
FOLDER = HERE.parents[1] / "course_lib" / "data" / "bundled"


def main(names: list[str]) -> None:
    for script in sorted(HERE.glob("[a-z]*.py")):
        for build in import_module(f"scripts.datasets.{script.stem}").TABLES:
            if build.__name__ in names or not names:
                table, file = build(), FOLDER / f"{build.__name__}.csv"
                table.to_csv(file, index=False, float_format="%.12g", lineterminator="\n")
                print(f"{file.name}: {len(table)} rows")


if __name__ == "__main__":
    main(sys.argv[1:])
