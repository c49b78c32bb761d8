"""From documents to files, in one format and size."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from puzzles.buckets.files import File
from puzzles.errors import InputError
from puzzles.games.document import Document
from puzzles.games.registry import GAME_IDS, blamed_on, load_part
from puzzles.printing.day_page import day_page, require_printable
from puzzles.printing.email import board_alone, email
from puzzles.printing.form import PrintedPuzzle
from puzzles.printing.ipuz import ipuz
from puzzles.printing.layout import lay_out
from puzzles.printing.marks import Page
from puzzles.printing.paper import Paper
from puzzles.printing.pdf import pdf
from puzzles.printing.png import PRINT_DPI, png
from puzzles.printing.svg import svg
from puzzles.rendering.billing import Billing
from puzzles.rendering.pages import Pages
from puzzles.rendering.site_settings import SiteSettings

Format = Literal["pdf", "svg", "png", "ipuz", "email"]


class Proof(NamedTuple):
    """A puzzle that has been set. For ipuz it has no pages, and for email only the board."""

    printed: PrintedPuzzle
    question: Sequence[Page] = ()
    answer: Sequence[Page] = ()


class Press:
    def __init__(
        self,
        settings: SiteSettings,
        format: Format,
        paper: Paper,
        games: Sequence[str] = GAME_IDS,
        dpi: int = PRINT_DPI,
        image_url: str = "",
        billings: Sequence[Billing] = (),
    ) -> None:
        if format == "email" and not settings.url:
            raise InputError("an email links to the puzzle, so set site.url to the site's public address")
        self._settings, self._dpi, self._image_url = settings, dpi, image_url
        self.format, self._paper, self._site = format, paper, Pages(settings, games, billings)

    def proof(self, document: Document) -> Proof:
        """Raises InputError for a puzzle that cannot be printed legibly."""
        printed = self._printed(document)
        if self.format == "ipuz":
            if printed.form.to_find is None:
                raise InputError(f"{document.game} has no ipuz form: choose pdf, svg or png")
            return Proof(printed)
        if self.format == "email":
            return Proof(printed, [board_alone(printed.form.question.board)])
        question = lay_out(printed, printed.title, printed.form.question, self._paper)
        return Proof(
            printed, question, lay_out(printed, printed.answer_title, printed.form.answer, self._paper)
        )

    def files(self, proof: Proof) -> dict[str, bytes]:
        """By what each adds to the puzzle's file name. An SVG or a PNG holds only one page."""
        if self.format in ("pdf", "ipuz"):
            return {"": booklet([proof]) if self.format == "pdf" else ipuz(proof.printed)}
        return {
            sheet + (f"-{number}" if number > 1 else ""): self.picture(page, proof.printed.document.language)
            for sheet, pages in (("", proof.question), ("-answers", proof.answer))
            for number, page in enumerate(pages, 1)
        }

    def email(self, proof: Proof) -> tuple[bytes, File]:
        """The block and its picture."""
        t = self._site.strings(proof.printed.document.language, proof.printed.document.game)
        return email(proof.printed, proof.question[0], self._settings, t, self._image_url)

    def for_page(self, document: Document, as_solution: bool = False) -> PrintedPuzzle:
        """Raises InputError for a puzzle that no page could hold."""
        printed = self._printed(document)
        require_printable(printed, as_solution)
        return printed

    def page(self, puzzles: Sequence[PrintedPuzzle], solved: Sequence[PrintedPuzzle]) -> Page:
        return day_page(puzzles, solved, self._paper)

    def picture(self, page: Page, language: str) -> bytes:
        return png(page, self._dpi) if self.format == "png" else svg(page, language)

    def _printed(self, document: Document) -> PrintedPuzzle:
        t = self._site.strings(document.language, document.game)
        title = self._site.card(document).title
        if not (module := load_part(document.game, "print_form")):
            raise InputError(f"{document.game} has no print form")
        with blamed_on(document.game, InputError):
            form = module.print_form(document.parsed(), t)
        return PrintedPuzzle(
            document,
            form,
            site=self._site.name(document.language),
            title=title,
            answer_title=t("answers_to", title=title),
            date=t.date(document.date),
            difficulty=t(document.difficulty),
            correction=t("corrected", note=document.note) if document.note else "",
            number="" if document.number is None else t("number", number=document.number),
            sponsored=t("sponsored_by", name=document.sponsor.name) if document.sponsor else "",
        )


def booklet(proofs: Sequence[Proof]) -> bytes:
    """One PDF: all the puzzles, and then all the answers."""
    pages = [page for proof in proofs for page in proof.question]
    pages += [page for proof in proofs for page in proof.answer]
    return pdf(pages, proofs[0].printed.document.language, proofs[0].printed.site)
