"""A finished figure, as a notebook stores it: a small PNG with alt text."""

import base64
import html
import io
from typing import Any

from matplotlib.figure import Figure
from PIL import Image

PIXELS_PER_INCH = 96  # the size on the page
SHARPNESS = 1.5  # stored pixels for each pixel on the page


def to_png(figure: Figure) -> bytes:
    """Render on white, with a palette of colours, which is about a third of the usual size."""
    full, small = io.BytesIO(), io.BytesIO()
    dpi = PIXELS_PER_INCH * SHARPNESS
    figure.savefig(full, format="png", dpi=dpi, facecolor="white", pil_kwargs={"compress_level": 0})
    image = Image.open(full).convert("RGB")
    image.quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(small, "png")
    return small.getvalue()


def to_html(figure: Figure, alt: str) -> str:
    """An `<img>` tag that holds the figure and says what it shows."""
    data = base64.b64encode(to_png(figure)).decode()
    width = round(figure.get_figwidth() * PIXELS_PER_INCH)
    return f'<img alt="{html.escape(alt)}" width="{width}" src="data:image/png;base64,{data}">'


def to_bundle(figure: Figure, alt: str) -> dict[str, Any]:
    """What a notebook cell outputs for a figure."""
    return {"text/html": to_html(figure, alt), "text/plain": f"Picture: {alt}"}
