"""The pages on which players make puzzles of their own, and open and print the links to them."""

import datetime as dt
import hashlib
from functools import cache
from typing import Any

from puzzles.buckets.files import File
from puzzles.games.document import Document
from puzzles.rendering.maker_words import hashed_blocklist, word_list
from puzzles.rendering.pages import Pages
from puzzles.words.blocklist import load_blocklist
from puzzles.words.language import Language, load_language

GAMES = ("strands", "wordsearch")
NOTICE = """\
The list words-{code}.*.bin, beside this file, is a changed copy of this site's word list for
{name}, and stays under the same terms. The words are in capitals. Blocked words, those under four
letters, and some of the longest and rarest are left out. It is gzipped UTF-8, in which each word follows
a small letter that says how much of the word before it repeats: a for nothing, b for one letter.
"""


def maker_files(pages: Pages, code: str) -> list[File]:
    """One edition's, in upload order. The scripts and styles are among the site's assets."""
    language = load_language(code)
    words, blocklist, licence = _word_files(language)
    values: dict[str, Any] = {
        "letters": language.alphabet.letters,
        "word_files": {"words": words.key, "blocklist": blocklist.key, "licence": licence.key},
        "kinds": {game: pages.strings(code, game, "maker") for game in GAMES},
    }

    def player(game: str) -> File:
        # The puzzle comes from the link. This one is for a publisher's game.html, which may name its fields.
        blank = Document(
            game=game, language=code, date=dt.date(2000, 1, 1), revision=1, difficulty="easy", puzzle={}
        )
        return pages.file(
            f"{code}/make/{game}.html",
            "maker/play.html",
            code,
            game,
            t=pages.strings(code, game, "maker"),
            linked=True,
            printable=True,
            document=blank,
            envelope=blank.model_dump(mode="json", exclude={"puzzle"}),
            puzzle={},
            **values,
        )

    t = pages.strings(code, "maker")
    return [
        words,
        blocklist,
        licence,
        pages.file(f"{code}/make/print.html", "maker/print.html", code, t=t, **values),
        *map(player, GAMES),
        pages.file(f"{code}/make/index.html", "maker/make.html", code, t=t, **values),
    ]


@cache
def _word_files(language: Language) -> tuple[File, File, File]:
    def asset(name: str, suffix: str, body: bytes) -> File:
        digest = hashlib.sha256(body).hexdigest()[:10]
        return File(f"assets/maker/{name}-{language.code}.{digest}{suffix}", body)

    # Not `.gz`, which some hosts would unpack on the way and others not.
    return (
        asset("words", ".bin", word_list(language)),
        asset("blocklist", ".json", hashed_blocklist(load_blocklist(language))),
        asset("words-licence", ".txt", _licence(language)),
    )


def _licence(language: Language) -> bytes:
    notice = NOTICE.format(code=language.code, name=language.name)
    paths = sorted(path for name in ("CREDITS*", "LICEN[CS]E*") for path in language.folder.glob(name))
    return b"\n\n".join([notice.encode(), *(path.read_bytes() for path in paths if path.is_file())])
