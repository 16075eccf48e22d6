"""Turn column names such as `weight_kg` into labels such as "weight (kg)"."""

from course_lib.common.inputs import column_names

UNITS = {
    "cm": "cm",
    "mm": "mm",
    "kg": "kg",
    "g": "g",
    "lb": "lb",
    "ppm": "ppm",
    "usd": "$",
    "ft": "ft",
    "sqft": "sq ft",
    "years": "years",
    "mpg": "mpg",
}


def _name(values: object) -> str:
    """A name itself, or that of a Series or of a table's only column."""
    if len(names := column_names(values) or []) == 1:
        return names[0]
    name = values if isinstance(values, str) else getattr(values, "name", None)
    return str(name) if isinstance(name, str | int) else ""


def unit(values: object) -> str:
    """The unit that ends the name of a column (or a name itself), or "" if there is none.

    >>> unit("weight_kg"), unit("bedrooms")
    ('kg', '')
    """
    return UNITS.get(_name(values).rpartition("_")[2], "")


def in_unit(quantity: str, unit: str) -> str:
    """An axis label, with its unit in brackets if there is one.

    >>> in_unit("RMSE", "kg"), in_unit("RMSE", "")
    ('RMSE (kg)', 'RMSE')
    """
    return f"{quantity} ({unit})" if unit else quantity


def label(values: object, fallback: str = "") -> str:
    """An axis label for a column (or a name), or `fallback` if it has no name.

    >>> label("living_area_sqft"), label([1, 2, 3], "x")
    ('living area (sq ft)', 'x')
    """
    name = _name(values)
    quantity = name.rpartition("_")[0]
    if quantity and unit(name):
        return f"{quantity.replace('_', ' ').replace('co2', 'CO₂')} ({unit(name)})"
    return name.replace("_", " ") or fallback
