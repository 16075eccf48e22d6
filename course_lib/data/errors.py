"""The errors that reading and preparing a table can raise. Each is a ValueError."""

from typing import Any


class Doubt(ValueError):
    """The data can be read in more than one way.

    `options` is one way to settle it, as arguments of `read_table` or `prepare`. It is empty
    where only a correction to the data will do.
    """

    def __init__(self, message: str, **options: Any) -> None:
        super().__init__(message)
        self.options = options


class LooksLikeId(ValueError):
    """A column of text has too many different values to be a feature."""


class UnknownName(ValueError):
    """No column, sheet or category has the name that was asked for."""
