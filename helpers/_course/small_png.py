"""Smaller picture files."""

from io import BytesIO

from PIL import Image


def compact(png: bytes) -> bytes:
    """Return a PNG with 256 colours. A plot looks the same so, in a third of the space."""
    picture, file = Image.open(BytesIO(png)), BytesIO()
    if picture.mode == "P":
        return png
    palette = picture.convert("RGB").quantize(
        256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE
    )
    palette.save(file, "png", optimize=True)
    return file.getvalue()
