"""Small real pictures, and the ways in which a notebook can hold them."""

import base64
from io import BytesIO

from PIL import Image

SVG = (
    '<svg xmlns="http://www.w3.org/2000/svg" width="90" height="60">'
    '<circle cx="45" cy="30" r="25" fill="teal"/></svg>'
)


def picture(kind="png", colour="red"):
    if kind == "svg+xml":
        return SVG.encode()
    Image.new("RGB", (90, 60), colour).save(file := BytesIO(), kind)
    return file.getvalue()


def encoded(kind="png", colour="red"):
    return base64.b64encode(picture(kind, colour)).decode()


def address(kind="png", colour="red"):
    return f"data:image/{kind};base64,{encoded(kind, colour)}"


def pasted(name, kind="png", colour="red"):
    """A cell's attachments."""
    return {name: {f"image/{kind}": encoded(kind, colour)}}
