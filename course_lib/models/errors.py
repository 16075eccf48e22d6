"""The error for a model that is not fitted. Import it only when needed: it loads scikit-learn."""

try:
    from sklearn.exceptions import NotFittedError as Standard
except ImportError:

    class Standard(ValueError, AttributeError):  # type: ignore[no-redef]
        """The same base classes as scikit-learn's error has."""


class NotFittedError(Standard):
    """A model was asked for something that only `fit` can give it."""
