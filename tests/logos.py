"""Logos, as sponsors send them."""

from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

from puzzles.sponsors import TypedSponsor


def logo_file(format="PNG", size=(600, 200), colour="#c8102e", **options):
    image = Image.new("RGBA" if format == "PNG" else "RGB", size, "#ffffff00" if format == "PNG" else "white")
    pen = ImageDraw.Draw(image)
    pen.ellipse((0, 0, size[1], size[1]), colour)
    pen.text((size[1] * 1.1, size[1] / 2), "Fizz", colour, ImageFont.load_default(size[1] * 0.8), "lm")
    image.save(file := BytesIO(), format, **options)
    return file.getvalue()


TYPED = TypedSponsor("Fizz & <Sons>", "https://www.fizz.example/pop?from=puzzle&day=1", logo_file())
SPONSOR = TYPED.in_place_of(None)
