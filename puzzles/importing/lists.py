"""The kinds of list, for the command line and the web app alike."""

from typing import Literal

from puzzles.editorial.words import Standing
from puzzles.importing.corpus import export_corpus
from puzzles.importing.preview import Preview, Source
from puzzles.importing.rulings import export_bans, export_words, preview_bans, preview_words
from puzzles.importing.themes import export_themes, preview_themes
from puzzles.pipeline.context import Pipeline

Kind = Literal["themes", "words", "bans"]


def preview_list(
    pipeline: Pipeline,
    kind: Kind,
    source: Source,
    standing: Standing | None = None,
    *,
    shorten: bool = False,
    tried: bool = True,
) -> Preview:
    if kind == "words":
        return preview_words(pipeline, source, standing)
    return (
        preview_themes(pipeline, source)
        if kind == "themes"
        else preview_bans(pipeline, source, shorten, tried)
    )


def export_list(
    pipeline: Pipeline, kind: Kind | Literal["corpus"], language: str, shipped: bool = False
) -> bytes:
    """CSV that imports again to the same data. `shipped` adds the shipped themes to the newsroom's own."""
    with pipeline.store.reading() as session:
        if kind == "themes":
            return export_themes(session, language, shipped)
        return {"words": export_words, "bans": export_bans, "corpus": export_corpus}[kind](session, language)
