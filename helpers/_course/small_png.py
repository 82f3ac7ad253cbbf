"""Smaller picture files."""

from io import BytesIO

from PIL import Image


def compact(png: bytes) -> bytes:
    """A plot has few colours, so a palette of 256 looks the same in a third of the space."""
    picture, file = Image.open(BytesIO(png)), BytesIO()
    if picture.mode == "P":
        return png
    palette = picture.convert("RGB").quantize(
        256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE
    )
    palette.save(file, "png", optimize=True)
    return file.getvalue()
