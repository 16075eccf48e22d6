"""The error shared by the regression and classification scores."""


class UndefinedMetric(ValueError):
    """The input is sound, but this score has no value on it."""
