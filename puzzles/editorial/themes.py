"""A newsroom's own themes: reading one as typed, and keeping it."""

import datetime as dt
import hashlib
import re
import unicodedata
from collections.abc import Container, Iterator
from itertools import count
from typing import Literal

from pydantic import BaseModel, Field

from puzzles.dates import FIRST_YEAR, LAST_YEAR
from puzzles.editorial.audit import Actor, log
from puzzles.editorial.newsroom import Newsroom, load_newsroom
from puzzles.editorial.review import ChangedError, RefusedError
from puzzles.editorial.words import LONGEST_WORD, SHORTEST_WORD
from puzzles.errors import InputError, quoted
from puzzles.sponsors import TypedSponsor
from puzzles.store.database import Session
from puzzles.store.lists import own_themes
from puzzles.store.logs import last_by
from puzzles.store.queries import upsert
from puzzles.store.slots import find_slots
from puzzles.store.tables import OwnTheme, Slot
from puzzles.text import plain_text
from puzzles.words.alphabet import Word
from puzzles.words.answers import LONGEST_DISPLAY, SPELLED, as_typed, is_respelled, read_answer
from puzzles.words.language import load_language
from puzzles.words.themes import YEAR_WITHOUT_SEASON, Season, Theme
from puzzles.words.vocabulary import load_vocabulary

LONGEST_CLUE = 200
MOST_WORDS = 300
SAVED = "saved a theme"
NO_OCCASION = "-"


class Writing(BaseModel):
    """A theme as an editor types it: words with commas or line breaks between, and days as MM-DD."""

    clue: str = ""
    spangrams: str = ""
    words: str = ""
    first: str = ""
    last: str = ""
    occasion: str = ""
    """An id, or `NO_OCCASION`. Empty keeps what the theme had, as it does for `audience`."""
    audience: Literal["", "general", "children"] = ""
    year: str = ""
    """The one year of its season."""
    pin_only: bool | None = None
    """None keeps what the theme had."""
    sponsor: TypedSponsor = Field(TypedSponsor(), exclude=True)

    @classmethod
    def of(cls, theme: Theme, language: str | None = None) -> "Writing":
        """Only with the language can it tell which answers need their letters beside them."""
        first, last = theme.season or ("", "")
        spangrams, words = (
            ", ".join(as_typed(w, load_language(language).alphabet) if language else w.display for w in part)
            for part in (theme.spangrams, theme.words)
        )
        return cls(
            clue=theme.clue,
            spangrams=spangrams,
            words=words,
            first=first,
            last=last,
            occasion=theme.occasion or NO_OCCASION,
            audience="children" if theme.children else "general",
            year=str(theme.year or ""),
            pin_only=theme.pin_only,
        )

    def in_place_of(self, earlier: Theme | None, newsroom: Newsroom, theme_id: str) -> Theme:
        """The theme, with what the earlier one had and this does not say."""
        theme = with_unwritten(self.theme(newsroom.language, theme_id), earlier)
        if self.occasion:
            theme = theme.model_copy(update={"occasion": _occasion_id(self.occasion, newsroom)})
        if self.pin_only is not None:
            theme = theme.model_copy(update={"pin_only": self.pin_only})
        theme = theme.model_copy(update={"sponsor": self.sponsor.in_place_of(theme.sponsor)})
        if theme.year and not theme.season:
            raise InputError(YEAR_WITHOUT_SEASON)
        if theme.occasion and theme.season:
            raise InputError("a theme has an occasion or a season, not both: clear one")
        answers = [word.word for word in (*theme.spangrams, *theme.words)]
        if self.audience == "children":  # of a shipped theme's words, those for adults stay so
            old = (*earlier.spangrams, *earlier.words) if earlier and earlier.children else ()
            adults = {word.word for word in old}.difference(theme.children)
            answers = list(dict.fromkeys((*theme.children, *(w for w in answers if w not in adults))))
        if self.audience:
            theme = theme.model_copy(
                update={"children": tuple(answers) if self.audience == "children" else ()}
            )
        return theme

    def theme(self, language: str, theme_id: str) -> Theme:
        spangrams, words = (_typed_answers(language, text) for text in (self.spangrams, self.words))
        lexicon = load_vocabulary(language).lexicon
        dated = self.first.strip() or self.last.strip()
        return Theme(
            id=theme_id,
            clue=plain_text(self.clue, "clue", LONGEST_CLUE),
            spangrams=spangrams,
            words=words,
            season=Season(_month_day(self.first), _month_day(self.last)) if dated else None,
            year=_year(self.year.strip()),
            unlisted=tuple(word.word for word in words if word.word not in lexicon),
        )


def typed_answer(language: str, text: str) -> Word:
    text = plain_text(
        text, "word", LONGEST_DISPLAY + 2 * LONGEST_WORD if SPELLED in text else LONGEST_DISPLAY
    )
    word = read_answer(text, load_language(language).alphabet)
    if not SHORTEST_WORD <= len(word.word) <= LONGEST_WORD:
        raise InputError(f"{quoted(text)} must have {SHORTEST_WORD} to {LONGEST_WORD} letters")
    return word


def _typed_answers(language: str, text: str) -> tuple[Word, ...]:
    """With commas or line breaks between. Each comes once."""
    typed = [part.strip() for part in re.split(r"[,;\t\r\n]", text) if part.strip()]
    if len(typed) > MOST_WORDS:
        raise InputError(f"a theme takes at most {MOST_WORDS:,} words, not {len(typed):,}: split it")
    distinct: dict[str, Word] = {}
    for word in (typed_answer(language, part) for part in typed):
        distinct.setdefault(word.word, word)
    return tuple(distinct.values())


def with_unwritten(written: Theme, earlier: Theme | None) -> Theme:
    """Rewriting a theme must not erase its occasion, its message or its children's words."""
    if earlier is None:
        return written
    kept = {word.word for word in (*written.spangrams, *written.words)}
    children = tuple(word for word in earlier.children if word in kept)
    names = ("clue", "spangrams", "words", "season", "year", "unlisted")
    typed = {name: getattr(written, name) for name in names}
    return earlier.model_copy(update=typed | {"children": children})


def new_id(clue: str, taken: Container[str]) -> str:
    plain = unicodedata.normalize("NFKD", clue.casefold()).encode("ascii", "ignore").decode()
    stem = "-".join(re.findall(r"[a-z0-9]+", plain))[:40].strip("-") or "theme"
    return next(name for n in count(1) if (name := stem if n == 1 else f"{stem}-{n}") not in taken)


def version_of(theme: Theme | None) -> str:
    """What a form names, so that it cannot overwrite a change that its editor has not seen."""
    return hashlib.sha256(theme.model_dump_json().encode()).hexdigest()[:16] if theme else ""


def save_theme(session: Session, language: str, theme: Theme, actor: Actor, seen: str | None = None) -> None:
    """It joins the rotation, in place of any theme with its id. `seen` is that theme's `version_of`."""
    if not theme.clue or not theme.words:
        raise InputError("a theme needs a clue and some words")
    if seen is not None:
        _require_seen(session, language, theme.id, seen)
    upsert(
        session, OwnTheme, [{"language": language, "id": theme.id, "theme": theme.model_dump(mode="json")}]
    )
    log(session, actor, SAVED, f"{language}: {theme.id}")


def delete_theme(session: Session, language: str, theme_id: str, actor: Actor, seen: str) -> None:
    """Stored puzzles keep their copy, and a shipped theme of the same id comes back."""
    _require_seen(session, language, theme_id, seen)
    if not seen or (own := session.get(OwnTheme, (language, theme_id))) is None:
        raise RefusedError(f"{quoted(theme_id)} is a shipped theme, which can be rewritten but not deleted")
    pins = Slot.language == language, Slot.theme_id == theme_id, Slot.published_at.is_(None)
    if theme_id not in Newsroom(language).themes and (
        slots := find_slots(session, *pins, Slot.pinned.is_(True))
    ):
        raise RefusedError(f"the theme is pinned to {slots[0].key}: unpin it first")
    session.delete(own)
    log(session, actor, "deleted a theme", f"{language}: {theme_id}")


def remarks(theme: Theme, newsroom: Newsroom, today: dt.date) -> Iterator[str]:
    """What the writer should know, though the theme may fill a board all the same."""
    vocabulary = newsroom.vocabulary(today)
    if not newsroom.allows_clue(theme.clue, today):
        yield "The clue has a banned word, so the theme will be passed over."
    every = (*theme.spangrams, *theme.words)
    if blocked := [
        w.display for w in every if w.word in vocabulary.blocklist or vocabulary.blocked_in(w.display)
    ]:
        yield f"Blocked, and will be left out: {', '.join(blocked)}."
    if bonus := [word.display for word in every if word.word in vocabulary.ruled_bonus]:
        yield f"Made bonus words by editors, and will be left out: {', '.join(bonus)}."
    if theme.year and theme.season:
        last_year = theme.year + (theme.season.last < theme.season.first)
        if f"{last_year}-{theme.season.last}" < str(today):
            yield f"Its season in {theme.year} is over, so it will be used only where it is pinned."
    plain = (word for word in theme.words if not is_respelled(word, vocabulary.alphabet))
    if unlisted := [word.display for word in plain if word.word not in vocabulary.lexicon]:
        yield f"Not in the word list, so check the spelling: {', '.join(unlisted)}."
    yield from unpaid_returns(theme)


def unpaid_returns(theme: Theme) -> Iterator[str]:
    """A warning, if a sponsor's theme would keep coming back by itself."""
    if theme.sponsor and not (theme.pin_only or theme.year):
        yield (
            f"It will come back by itself, sponsored by {theme.sponsor.name} each time. "
            "If that is not paid for, use it only where pinned, or only in one year."
        )


def _require_seen(session: Session, language: str, theme_id: str, seen: str) -> None:
    own_themes(session, language, lock=True)
    now = load_newsroom(session, language).themes.get(theme_id)
    if version_of(now) == seen:
        return
    if now is None:
        raise ChangedError(f"the theme {quoted(theme_id)} has been deleted since you opened it")
    who = last_by(session, SAVED, f"{language}: {theme_id}") or "an upgrade"
    written = Writing.of(now, language)
    raise ChangedError(
        f"the theme was changed by {who} since you opened it. It now has the clue {quoted(now.clue)}, "
        f"the spangrams {written.spangrams or '(none)'} and the words {written.words}"
    )


def _occasion_id(text: str, newsroom: Newsroom) -> str | None:
    """By its id or its name."""
    if text == NO_OCCASION:
        return None
    for occasion in newsroom.occasions.values():
        if text.casefold() in (occasion.id, occasion.name.casefold()):
            return occasion.id
    raise InputError(
        f"there is no occasion {quoted(text)} in {newsroom.language}: add it on the Occasions page"
    )


def _year(text: str) -> int | None:
    if text and not (re.fullmatch(r"[0-9]{4}", text) and FIRST_YEAR <= int(text) <= LAST_YEAR):
        raise InputError(f"a theme's year is one from {FIRST_YEAR} to {LAST_YEAR}, not {quoted(text)}")
    return int(text) if text else None


def _month_day(text: str) -> str:
    try:
        return f"{dt.date(2000, *map(int, text.split('-'))):%m-%d}"  # a leap year
    except (TypeError, ValueError, OverflowError):
        raise InputError(f"a season's days are written as MM-DD, such as 12-24, not {quoted(text)}") from None
