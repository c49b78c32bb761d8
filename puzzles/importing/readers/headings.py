"""What people call the columns of their files."""

import re
import unicodedata
from enum import StrEnum


class Column(StrEnum):
    WORD = "word"
    COUNT = "count"
    UNTIL = "until"
    STANDING = "standing"
    ID = "id"
    THEME = "theme"
    CLUE = "clue"
    SPANGRAM = "spangram"
    SEASON = "season"
    OCCASION = "occasion"
    YEAR = "only in year"
    PIN_ONLY = "pin only"
    SPONSOR = "sponsor"
    SPONSOR_LINK = "sponsor link"
    SPONSOR_LOGO = "sponsor logo"
    FIRST = "first"
    LAST = "last"
    NOTE = "note"
    """Never read, but a sign that its row is the header."""


_HEADINGS = {
    Column.WORD: "word, words, word list, theme word, theme words, banned word, banned words, term, token, "
    "answer, answers, ngram, ngrams, unigram, word form, wort, wörter, ord, palabra, palabras, mot, mots",
    Column.COUNT: "count, counts, word count, match count, frequency, freq, occurrences, anzahl, häufigkeit, "
    "antal, frekvens, frecuencia, recuento, fréquence, nombre",
    Column.UNTIL: "until, banned until, expires, expiry, expiry date, end date, bis, till, t.o.m., hasta, "
    "jusqu'au",
    Column.STANDING: "standing, tier, ruling",
    Column.ID: "id",
    Column.THEME: "theme, title, thema, tema, thème",
    Column.CLUE: "clue, hint, hinweis, ledtråd, pista, indice",
    Column.SPANGRAM: "spangram, spangrams, spangramm, spangramme, spangrammes, spangrama, spangramas",
    Column.SEASON: "season, saison, säsong, temporada",
    Column.OCCASION: "occasion, anlass, högtid, ocasión",
    Column.YEAR: "only in year",
    Column.PIN_ONLY: "pin only",
    Column.SPONSOR: "sponsor, sponsor name, sponsored by",
    Column.SPONSOR_LINK: "sponsor link, sponsor url",
    Column.SPONSOR_LOGO: "sponsor logo",
    Column.FIRST: "first, first day, from, start, season start, von, från, desde, primer día",
    Column.LAST: "last, last day, to, end, season end, último día",
    Column.NOTE: "note, notes, comment, comments, reason, definition, kommentar, grund, nota, notas",
}


def _bare(heading: str) -> str:
    """`Word 3:` and `WORDS (comma-separated)` are headings as good as `word` and `words`."""
    plain = unicodedata.normalize("NFKD", re.sub(r"\(.*?\)", "", heading[:60]).casefold())
    return "".join(filter(str.isalpha, plain))


_COLUMNS = {_bare(name): column for column, names in _HEADINGS.items() for name in names.split(",")}


def column_of(heading: str) -> Column | None:
    return _COLUMNS.get(_bare(heading))
