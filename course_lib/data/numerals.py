"""Read numbers in their usual spellings (1,234.5, 1.234,5, ($40), 12 %) and "missing" marks.

A column of a million cells has only a few shapes once every digit is written as 9, so each
shape is examined once.
"""

import re
from dataclasses import dataclass
from functools import lru_cache

MISSING = re.compile(r"|\?+|\*{2,}|n/a|n\.a\.|<na>|nan|null|#(n/a|div/.!|[a-z]+[!?])", re.I)
MISSING_NUMBER = re.compile(r"na|none|\*|\.+|…|:|[$£€]?\s*[-–—]+\s*€?", re.I)  # Or a real label.
CURRENCY = (
    r"(?:[A-Z]{0,2}\$|[£€¥₹₩₽₺₪₫₱₴₦฿¤]|(?:kr|Rs)\.?|zł|Kč"
    r"|USD|EUR|GBP|CHF|JPY|CAD|AUD|INR|SEK|NOK|DKK|PLN|CZK|HUF|CNY|NZD|BRL|MXN|ZAR)"
)
UNIT = (  # Units so common that one cell is enough to recognise them.
    r"(?:[%‰]|°[CF]?|[kcmµμn]?m[²³23]?|[kmµμ]?g|m?[lL]|m?s|sec|min|h|hrs?|hours?|days?|years?|yrs?"
    r"|lbs?|oz|ft[²2]?|sq ?ft|in|mi|miles|mph|mpg|km/h|m/s|hp|[kM]?Wh?|[hk]?Pa|ppm|k?cal)"
)
MONTH = (
    "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    "|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
_ANY_UNIT = r"(?:[^\W\d_]|[°%/])(?:[^\W\d_]|[°%$£€/·. ]|(?<=/)999){0,24}"
_NOT_A_UNIT = re.compile(rf"\s*({MONTH}|[ap]\.?m)\b.*|(st|nd|rd|th)\b.*", re.I)
_NUMBER = re.compile(
    rf"(?P<before>[-−–+(]?\s*(?P<prefix>{CURRENCY})?\s*[-−–+(]?)"
    r"(?P<body>(?:9(?:[9.,'’\s]*[9.])?|[.,]9+)(?:[eE][-+−]?9+)?)"
    rf"(?P<after>[-)]?\s*(?P<suffix>{CURRENCY}|{UNIT}|{_ANY_UNIT})?\)?)"
)
_IN_THREES = r"9{{1,3}}(?P<group>[{}'’\s])999((?P=group)999)*"
_IN_LAKHS = r"9{1,2}(,99)+,999"  # 12,34,567, as in India.
_BODY = {  # For each decimal mark: the whole part, then any decimals and any exponent.
    ".": re.compile(rf"(9*|{_IN_THREES.format(',')}|{_IN_LAKHS})(\.9*)?([eE].+)?"),
    ",": re.compile(rf"(9*|{_IN_THREES.format('.')})(,9*)?([eE].+)?"),
}
_TO_PYTHON = {
    mark: str.maketrans({**dict.fromkeys(group + "'’ \xa0\u202f\u2009"), mark: ".", "−": "-"})
    for mark, group in (".,", ",.")
}
_NARROW = str.maketrans("０１２３４５６７８９．，－％", "0123456789.,-%")
_TO_SHAPE = bytes.maketrans(b"012345678", b"999999999")


@dataclass(frozen=True)
class Numeral:
    """How to read every cell of one shape."""

    digits: slice
    sign: int
    unit: str
    familiar: bool  # Is the unit absent or well known?
    marks: frozenset[str]  # The decimal marks under which the shape is a number.
    doubtful: bool  # Is it a different number under each, like 1.250?

    def read(self, cells: list[str], mark: str) -> list[float]:
        """The cells, which all have this shape, as floats. `mark` is the decimal mark."""
        digits = "\0".join([cell[self.digits] for cell in cells]).translate(_NARROW)
        digits = digits.translate(_TO_PYTHON[mark])
        return [self.sign * float(text) for text in digits.split("\0")]


def shapes_of(cells: list[str]) -> list[str]:
    """The shape of each cell: its text with every digit written as 9.

    >>> shapes_of(["$1,250.5", "80 m2"])
    ['$9,999.9', '99 m²']
    """
    text = "\0".join([*cells, ""]).translate(_NARROW)
    for typed, meant in [("m2\0", "m²\0"), ("m3\0", "m³\0"), ("ft2\0", "ft²\0")]:
        text = text.replace(typed, meant)
    return text.encode().translate(_TO_SHAPE).decode().split("\0")[:-1]


@lru_cache(maxsize=4096)
def numeral(shape: str) -> Numeral | None:
    """How to read cells of this shape as numbers, or None if they are not numbers."""
    match = _NUMBER.fullmatch(shape) if len(shape) < 100 else None
    if not match or _NOT_A_UNIT.fullmatch(match["after"]):
        return None
    body = match["body"]
    signs = re.findall("[-−–+(]", match["before"]) + re.findall("^-", match["after"])
    if match["after"].startswith("-") and (match["suffix"] or not re.search("[.,]9", body)):
        return None  # Accounts write 3.75- for -3.75, but 3- may be a grade and 3-door is a label.
    marks = frozenset(mark for mark in _BODY if _BODY[mark].fullmatch(body))
    if not marks or len(signs) > 1 or signs.count("(") != match["after"].count(")"):
        return None
    unit = " ".join(filter(None, match.group("prefix", "suffix"))).replace("/999", "/100")
    return Numeral(
        digits=slice(*match.span("body")),
        sign=-1 if signs and signs != ["+"] else 1,
        unit=unit,
        familiar=bool(re.fullmatch(f"|{CURRENCY}|{UNIT}", unit)),
        marks=marks,
        doubtful=len(marks) == 2 and ("." in body or "," in body),
    )


def unit_key(unit: str) -> str:
    """What the spellings of one unit have in common. A milliwatt is not a megawatt.

    >>> unit_key("Lbs.") == unit_key("lb"), unit_key("mW") == unit_key("MW")
    (True, False)
    """
    unit = re.sub(r"[\s.]", "", unit).translate(str.maketrans("23", "²³"))
    if re.fullmatch("[mM](|[WJV]h?|Pa|Hz)", unit):
        return unit
    return re.sub(r"(?<=\w\w)s$", "", unit.casefold())


def is_gap(cell: str) -> bool:
    """Whether the cell means "missing" in a column of numbers."""
    return bool(MISSING.fullmatch(cell) or MISSING_NUMBER.fullmatch(cell))


def kind(cell: str) -> str:
    """Whether a cell, seen on its own, is a "number", a "word" or "missing".

    >>> [kind(cell) for cell in ["(1.200,50 €)", "about 3", "n/a"]]
    ['number', 'word', 'missing']
    """
    if (form := numeral(shapes_of([cell])[0])) and form.familiar:
        return "number"
    return "missing" if is_gap(cell) else "word"
