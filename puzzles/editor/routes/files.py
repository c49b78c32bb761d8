"""Uploading and downloading the newsroom's lists, and uploading its hand-made puzzles.

A preview keeps nothing on the server: its page carries what was read, and sends that back to be saved.
"""

import base64
import re
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from fastapi import Depends, Form, Response, UploadFile

from puzzles.dates import parse_date
from puzzles.editor.access import desk_router, gate
from puzzles.editor.fields import Text, Texts
from puzzles.editor.request import CurrentRequest, DeskRequest
from puzzles.editorial.words import Standing
from puzzles.errors import InputError
from puzzles.importing import corpus
from puzzles.importing.handmade import Wishes, preview_puzzles
from puzzles.importing.lists import Kind, export_list, preview_list
from puzzles.importing.preview import MOST_MEGABYTES, Preview, Source, short_name
from puzzles.importing.readers.corpusfile import CorpusReader
from puzzles.importing.readers.tables import BadRowsError
from puzzles.store.lists import own_corpus
from puzzles.textfile import read_within
from puzzles.words.corpus import Corpus

router = desk_router("/files/{language}")
CORPUS_MEGABYTES, UNPACKED_MEGABYTES = 64, 200
"""Little enough to count while the browser waits."""
CARRIED_MEGABYTES = 12
PART = 500_000
"""The form parser takes no field of more than 1 MB."""
MOST_LISTED = 300
Chosen = Annotated[Standing | None, Form()]
Encoding = Annotated[str | None, Form()]
Typed = Annotated[str, Form()]
Ticked = Annotated[bool, Form()]
ENCODINGS = {"mac-roman": "Mac Roman", "cp850": "DOS", "iso-8859-15": "ISO 8859-15", "cp1250": "Windows-1250"}


@dataclass
class PuzzlesForm:
    """What the importer says beside a file of puzzles, which its preview sends again."""

    series: Typed = ""
    date: Typed = ""
    replace: Ticked = False
    note: Typed = ""
    encoding: Encoding = None
    skip_bad: Ticked = False

    def source(self, data: bytes, name: str, language: str) -> Source:
        return Source(data, name, language, self.encoding, self.skip_bad)

    def wishes(self, request: DeskRequest, language: str) -> Wishes:
        first = parse_date(self.date, request.today(language)) if self.date else None
        return Wishes(self.series, first, self.replace, self.note)


@router.get("")
def every_kind(request: CurrentRequest, language: str) -> Response:
    return _files_page(request, language)


@router.get("/{kind}.csv")
def download(
    request: CurrentRequest, language: str, kind: Literal[Kind, "corpus"], shipped: bool = False
) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{kind}-{language}.csv"'}
    return Response(export_list(request.pipeline, kind, language, shipped), 200, headers, "text/csv")


@router.post("/corpus")
@gate(megabytes=CORPUS_MEGABYTES)
def upload_corpus(
    request: CurrentRequest,
    language: str,
    file: UploadFile,
    encoding: Encoding = None,
    skip_bad: Ticked = False,
) -> Response:
    reader = CorpusReader(most_megabytes=UNPACKED_MEGABYTES, encoding=encoding)
    try:
        counted = corpus.count_corpus([(file.file, _name(file))], language, reader, skip_bad)
    except InputError as error:
        return _files_page(request, language, {"corpus": _problem(error)})
    preview = corpus.preview_corpus(request.pipeline, language, counted)
    return _preview_page(request, "corpus", Source(counted.corpus.packed, counted.name, language), preview)


@router.post("/corpus/save")
@gate(megabytes=CARRIED_MEGABYTES)
def save_corpus(request: CurrentRequest, language: str, name: Text, seen: Text, part: Texts) -> Response:
    counted = corpus.Counted(Corpus(_joined(part)), short_name(name), [])
    corpus.preview_corpus(request.pipeline, language, counted).save(request.pipeline, request.actor, seen)
    return request.done(f"/files/{language}", "Saved. The corpus decides rarity in puzzles made from now on")


@router.post("/corpus/remove")
def remove_corpus(request: CurrentRequest, language: str) -> Response:
    with request.pipeline.store.writing() as session:
        corpus.remove_corpus(session, language, request.actor)
    return request.done(f"/files/{language}", "Removed the corpus")


@router.post("/puzzles")
@gate(megabytes=MOST_MEGABYTES)
def upload_puzzles(
    request: CurrentRequest, language: str, file: UploadFile, form: Annotated[PuzzlesForm, Depends()]
) -> Response:
    typed = {"series": form.series, "date": form.date, "replace": form.replace, "note": form.note}
    try:
        source = form.source(read_within(file.file, _name(file), MOST_MEGABYTES), _name(file), language)
        wishes = form.wishes(request, language)
        preview = preview_puzzles(request.pipeline, source, wishes)
    except InputError as error:
        return _files_page(request, language, {"puzzles": _problem(error, "puzzles")}, typed)
    preview.skipped = list(map(_without_flags, preview.skipped))
    carried = typed | {"date": wishes.first_date or "", "replace": int(form.replace)}
    return _preview_page(request, "puzzles", source, preview, carried=carried)


@router.post("/puzzles/save")
@gate(megabytes=CARRIED_MEGABYTES)
def save_puzzles(
    request: CurrentRequest,
    language: str,
    name: Text,
    seen: Text,
    part: Texts,
    form: Annotated[PuzzlesForm, Depends()],
) -> Response:
    source = form.source(_joined(part), short_name(name), language)
    preview = preview_puzzles(request.pipeline, source, form.wishes(request, language))
    preview.save(request.pipeline, request.actor, seen)
    told = f"Saved: {preview.summary}. Those that are due go out at the next run"
    return request.done(f"/files/{language}", told)


@router.post("/{kind}")
@gate(megabytes=MOST_MEGABYTES)
def upload_list(
    request: CurrentRequest,
    language: str,
    kind: Kind,
    file: UploadFile,
    standing: Chosen = None,
    encoding: Encoding = None,
    skip_bad: Ticked = False,
    shorten: Ticked = False,
) -> Response:
    try:
        source = Source(
            read_within(file.file, _name(file), MOST_MEGABYTES), _name(file), language, encoding, skip_bad
        )
        preview = preview_list(request.pipeline, kind, source, standing, shorten=shorten)
    except InputError as error:
        return _files_page(request, language, {kind: _problem(error)})
    return _preview_page(request, kind, source, preview, standing, shorten)


@router.post("/{kind}/save")
@gate(megabytes=CARRIED_MEGABYTES)
def save_list(
    request: CurrentRequest,
    language: str,
    kind: Kind,
    name: Text,
    seen: Text,
    part: Texts,
    standing: Chosen = None,
    encoding: Encoding = None,
    skip_bad: Ticked = False,
    shorten: Ticked = False,
) -> Response:
    """It leads to the list's own page, which for bans shows the puzzles that they touch."""
    source = Source(_joined(part), short_name(name), language, encoding, skip_bad)
    preview = preview_list(request.pipeline, kind, source, standing, shorten=shorten, tried=False)
    preview.save(request.pipeline, request.actor, seen)
    return request.done(f"/{kind}/{language}", f"Saved: {preview.summary}")


def _files_page(
    request: DeskRequest,
    language: str,
    problems: dict[str, str] | None = None,
    typed: dict[str, Any] | None = None,
) -> Response:
    with request.pipeline.store.reading() as session:
        stored = own_corpus(session, language)
    return request.page(
        "files.html",
        400 if problems else 200,
        language=language,
        problems=problems or {},
        typed=typed or {},
        scheduled=request.pipeline.settings.scheduled_in(language),
        corpus_name=stored and stored.name,
        encodings=ENCODINGS,
        list_limit=MOST_MEGABYTES,
        corpus_limit=CORPUS_MEGABYTES,
    )


def _preview_page(
    request: DeskRequest,
    kind: str,
    source: Source,
    preview: Preview,
    standing: Standing | None = None,
    shorten: bool = False,
    carried: dict[str, Any] | None = None,
) -> Response:
    """`carried` is what else the form said, which the save needs again."""
    packed = base64.urlsafe_b64encode(source.data).decode()
    return request.page(
        "file.html",
        language=source.language,
        what=kind,
        name=source.name,
        preview=preview,
        standing=standing or "",
        encoding=source.encoding or "",
        skip_bad=source.skip_bad,
        shorten=shorten,
        carried=carried or {},
        parts=[packed[start : start + PART] for start in range(0, len(packed), PART)],
        most_listed=MOST_LISTED,
    )


def _problem(error: InputError, what: str = "rows") -> str:
    offer = f"\nTo import the other {what}, tick “Skip bad {what}” and choose the file again."
    return f"{_without_flags(str(error))}{offer if isinstance(error, BadRowsError) else ''}"


def _without_flags(text: str) -> str:
    return re.sub(r" \(--\w+\)", "", text)


def _joined(parts: tuple[str, ...]) -> bytes:
    try:
        return base64.urlsafe_b64decode("".join(parts))
    except ValueError:
        raise InputError("the preview is damaged: upload the file again") from None


def _name(file: UploadFile) -> str:
    return short_name(file.filename or "")
