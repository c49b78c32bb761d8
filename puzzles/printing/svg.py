"""A page as SVG. The letters are embedded as outlines, since layout programs ignore a font inside an SVG."""

from base64 import b64encode
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from puzzles.printing.marks import MM, Box, Line, Page, Picture, Text
from puzzles.printing.typeface import EM, face


def svg(page: Page, language: str) -> bytes:
    root = Element(
        "svg",
        {
            "xmlns": "http://www.w3.org/2000/svg",
            "xmlns:xlink": "http://www.w3.org/1999/xlink",
            "xml:lang": language,
            "width": f"{_short(page.width / MM)}mm",
            "height": f"{_short(page.height / MM)}mm",
            "viewBox": f"0 0 {_short(page.width, page.height)}",
            "stroke-linejoin": "round",
        },
    )
    SubElement(root, "title").text = page.title
    outlines = SubElement(root, "defs")
    lines = [mark for mark in page.marks if isinstance(mark, Text)]
    for sign, bold in sorted({(sign, line.bold) for line in lines for sign in line.text if sign.strip()}):
        SubElement(outlines, "path", id=_glyph_id(sign, bold), d=face(bold).outline(sign))
    for mark in page.marks:
        match mark:
            case Text():
                root.append(_lettering(mark))
            case Line():
                points = _short(*(value for point in mark.points for value in point))
                SubElement(root, "polyline", _stroke(mark), points=points, fill="none")
            case Box():
                root.append(_rectangle(mark))
            case Picture():
                place = {name: _short(getattr(mark, name)) for name in ("x", "y", "width", "height")}
                address = f"data:image/png;base64,{b64encode(mark.png).decode()}"
                SubElement(root, "image", place | {"xlink:href": address})
    indent(root, "")
    return bytes(tostring(root, "utf-8", xml_declaration=True)) + b"\n"


def _short(*numbers: float) -> str:
    return " ".join(f"{round(number, 2):g}" for number in numbers)


def _glyph_id(sign: str, bold: bool) -> str:
    return f"{'bold' if bold else 'regular'}-{ord(sign):x}"


def _stroke(mark: Line | Box) -> dict[str, str]:
    return {"stroke": "black", "stroke-width": _short(mark.weight)}


def _lettering(text: Text) -> Element:
    scale = f"{text.size / EM:.5f}"
    group = Element(
        "g",
        {"role": "img", "aria-label": text.text},
        transform=f"matrix({scale} 0 0 -{scale} {_short(text.x, text.y)})",
        fill="white" if text.white else "black",
    )
    left = 0
    for sign in text.text:
        if sign.strip():
            SubElement(group, "use", {"xlink:href": f"#{_glyph_id(sign, text.bold)}"}, x=str(left))
        left += face(text.bold).advances[sign]
    return group


def _rectangle(box: Box) -> Element:
    return Element(
        "rect",
        _stroke(box),
        x=_short(-box.width / 2),
        y=_short(-box.height / 2),
        width=_short(box.width),
        height=_short(box.height),
        rx=_short(box.radius),
        fill=box.fill,
        transform=f"translate({_short(box.x, box.y)}) rotate({_short(box.turn)})",
    )
