"""A page as PNG. PDFium draws it from the PDF, so the two cannot differ."""

from io import BytesIO

from pypdfium2 import PdfDocument

from puzzles.errors import InputError
from puzzles.printing.marks import Page
from puzzles.printing.pdf import pdf

PRINT_DPI = 300
LEAST_DPI, MOST_DPI = 72, 600


def read_dpi(dpi: int) -> int:
    if not LEAST_DPI <= dpi <= MOST_DPI:
        raise InputError(f"--dpi is {dpi}: give a number from {LEAST_DPI} to {MOST_DPI}")
    return dpi


def png(page: Page, dpi: int) -> bytes:
    """Grey on opaque white. The file states its resolution, so a layout program places it at its size.

    PDFium is not thread-safe: call this from one thread at a time.
    """
    file, document = BytesIO(), PdfDocument(pdf([page], "und", ""))
    try:
        document[0].render(scale=dpi / 72, grayscale=True).to_pil().save(file, "PNG", dpi=(dpi, dpi))
    finally:
        document.close()
    return file.getvalue()
