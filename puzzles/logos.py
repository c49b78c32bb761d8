"""A sponsor's logo, drawn again as a small PNG, so that nothing of its file but the pixels is published."""

import struct
import warnings
from io import BytesIO

from PIL import Image, ImageOps

from puzzles.errors import InputError

FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
MOST_PIXELS = 16_000_000
LARGEST = 480, 160
FAINTEST = 235
"""A grey that can still be seen on white."""


def redrawn(data: bytes, most_bytes: int) -> bytes:
    """With fewer colours, and then smaller, until it is light enough. One that this made stays as it is."""
    image = _opened(data)
    if min(on_white(image).tobytes()) > FAINTEST:
        raise InputError("the logo is white or empty, and is shown on white: give a version for light paper")
    if image.mode != "P" or image.width > LARGEST[0] or image.height > LARGEST[1]:
        image = image.convert("RGBA")
        image.thumbnail(LARGEST, Image.Resampling.LANCZOS)
    while True:
        for colours in None, 256, 32:
            fewer = image.convert("RGBA").quantize(colours, Image.Quantize.FASTOCTREE) if colours else image
            fewer.info = {name: value for name, value in fewer.info.items() if name == "transparency"}
            fewer.save(file := BytesIO(), "PNG", optimize=True)
            if file.tell() <= most_bytes:
                return file.getvalue()
        image = image.convert("RGBA").reduce(2)


def on_white(image: Image.Image) -> Image.Image:
    """In greys, as a press prints it."""
    return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA")).convert("L")


def _opened(data: bytes) -> Image.Image:
    too_many = InputError(f"the logo has more than the limit of {MOST_PIXELS:,} pixels: make it smaller")
    try:
        with warnings.catch_warnings(action="ignore"):
            image: Image.Image = Image.open(BytesIO(data), formats=FORMATS)
            if image.width * image.height > MOST_PIXELS:
                raise too_many
            image = ImageOps.exif_transpose(image) or image
            return image.point(lambda grey: grey / 256).convert("L") if image.mode[0] == "I" else image
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise too_many from None
    except (OSError, ValueError, SyntaxError, EOFError, struct.error):
        if b"<svg" in data[:4096].lower():
            raise InputError("the logo is an SVG, which can hold scripts: save it as a PNG") from None
        raise InputError("the logo is not a whole PNG, JPEG, WebP or GIF picture") from None
