"""The error for a model that has not been fitted. Import it late: it loads scikit-learn."""

try:
    from sklearn.exceptions import NotFittedError as Standard
except ImportError:

    class Standard(ValueError, AttributeError):  # type: ignore[no-redef]
        """What scikit-learn's error is made of."""


class NotFittedError(Standard):
    """A model was asked for something that only `fit` can give it."""
