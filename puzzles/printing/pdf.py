"""Pages as a PDF with its fonts embedded. Greys of 0 and 1 keep everything on the press's black plate."""

from collections.abc import Sequence
from functools import cache
from io import BytesIO

from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from puzzles.printing.marks import Box, Line, Page, Picture, Text
from puzzles.printing.typeface import face


def pdf(pages: Sequence[Page], language: str, author: str) -> bytes:
    file = BytesIO()
    # `invariant` leaves out the clock. Without an initial font, Helvetica would be named but not embedded.
    canvas = Canvas(
        file,
        invariant=True,
        pageCompression=True,
        initialFontName=_font(False),  # type: ignore[arg-type]  # the stubs take it for a number
        lang=language,
    )
    canvas.setTitle(pages[0].title)
    canvas.setAuthor(author)
    canvas.setSubject("")
    canvas.setCreator("Daily Puzzles")
    for page in pages:
        canvas.setPageSize((page.width, page.height))
        canvas.translate(0, page.height)
        canvas.setStrokeGray(0)
        canvas.setLineJoin(1)
        for mark in page.marks:
            match mark:
                case Text():
                    _write(canvas, mark)
                case Line():
                    _trace(canvas, mark)
                case Box():
                    _enclose(canvas, mark)
                case Picture():
                    image = ImageReader(BytesIO(mark.png))
                    canvas.drawImage(image, mark.x, -mark.y - mark.height, mark.width, mark.height)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


@cache
def _font(bold: bool) -> str:
    registerFont(TTFont(face(bold).name, face(bold).path))
    return face(bold).name


def _write(canvas: Canvas, text: Text) -> None:
    canvas.setFillGray(int(text.white))
    canvas.setFont(_font(text.bold), text.size)
    canvas.drawString(text.x, -text.y, text.text)


def _trace(canvas: Canvas, line: Line) -> None:
    path = canvas.beginPath()
    for place, (x, y) in enumerate(line.points):
        (path.lineTo if place else path.moveTo)(x, -y)
    canvas.setLineWidth(line.weight)
    canvas.drawPath(path)


def _enclose(canvas: Canvas, box: Box) -> None:
    canvas.saveState()
    canvas.translate(box.x, -box.y)
    canvas.rotate(-box.turn)
    canvas.setLineWidth(box.weight)
    canvas.setFillGray(int(box.fill == "white"))
    filled = int(box.fill != "none")
    canvas.roundRect(-box.width / 2, -box.height / 2, box.width, box.height, box.radius, fill=filled)
    canvas.restoreState()
