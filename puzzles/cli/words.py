"""`ban`, `unban`, `bans` and `word`: a newsroom's rulings on words, from the terminal."""

import datetime as dt
from typing import Annotated, Literal

from cyclopts import Parameter

from puzzles.cli.review import login_name
from puzzles.cli.terminal import print_table
from puzzles.cli.wiring import open_pipeline
from puzzles.dates import Days, parse_date
from puzzles.editorial import words
from puzzles.errors import PuzzlesError
from puzzles.pipeline.context import Pipeline
from puzzles.settings.model import known_language
from puzzles.text import counted
from puzzles.workbench import ban_search
from puzzles.workbench.ban_search import Hit

Typed = Annotated[str, Parameter(help="The word, in its proper spelling.")]
Lang = Annotated[str, Parameter(help="The language's code, such as en.")]
Forms = Annotated[bool, Parameter(help="Its other forms too, such as the plural.")]
Replace = Annotated[
    bool, Parameter(help="Give fresh drafts to the unpublished puzzles that show a banned word.")
]


def ban(
    word: Typed,
    /,
    *,
    lang: Lang,
    until: str | None = None,
    forms: Forms = False,
    replace: Replace = False,
    reason: str = "",
) -> None:
    """Ban a word, and list the stored puzzles that show it.

    **Examples**

    ```
    puzzles ban flood --lang en --forms --until 2099-03-31 --replace
    puzzles ban storm --lang sv --reason "In the news"
    ```

    Parameters
    ----------
    until
        The last puzzle date that the ban holds for. Without it, the ban is for good.
    reason
        For the audit log.
    """
    language = known_language(lang)
    typed = words.typed_word(language, word)
    banned = words.forms_of(language, typed) if forms else [typed]
    with open_pipeline() as pipeline:
        end = parse_date(until, pipeline.today(language)) if until else None
        words.require_to_come(end, pipeline.today(language))
        with pipeline.store.writing() as session:
            banned = words.without_longer_bans(session, language, banned, end)
            words.ban(session, language, banned, end, pipeline.actor(login_name()), reason)
        print(f"Banned {', '.join(each.word for each in banned)} {f'until {end}' if end else 'for good'}.")
        search_stock(pipeline, language, frozenset(each.word for each in banned), replace)


def unban(word: Typed, /, *, lang: Lang, forms: Forms = False) -> None:
    """Lift a ban.

    **Examples**

    ```
    puzzles unban flood --lang en --forms
    ```
    """
    language = known_language(lang)
    typed = words.typed_word(language, word)
    with open_pipeline() as pipeline, pipeline.store.writing() as session:
        lifted = words.forms_of(language, typed) if forms else [typed]
        words.lift_ban(session, language, lifted, pipeline.actor(login_name()))
    print(f"Lifted the ban on {typed.word}.")


def bans(*, lang: Lang, replace: Replace = False) -> None:
    """List a language's bans, and the stored puzzles that show a banned word.

    **Examples**

    ```
    puzzles bans --lang en
    puzzles bans --lang en --replace
    ```
    """
    language = known_language(lang)
    with open_pipeline() as pipeline:
        with pipeline.store.reading() as session:
            rows = [(each.word, each.until or "for good") for each in words.bans(session, language)]
        print_table(("Word", "Until"), rows)
        search_stock(
            pipeline, language, pipeline.newsroom(language).banned(pipeline.today(language)), replace
        )


def word(standing: Literal["required", "bonus", "forget"], word: Typed, /, *, lang: Lang) -> None:
    """Make a word required or bonus in later puzzles. One that the word list lacks is added to it.

    **Examples**

    ```
    puzzles word bonus thee --lang en
    puzzles word required yeet --lang en
    ```

    Parameters
    ----------
    standing
        `required` lets a puzzle ask for it, `bonus` only accepts it, and `forget` undoes either.
    """
    language = known_language(lang)
    typed = words.typed_word(language, word)
    with open_pipeline() as pipeline, pipeline.store.writing() as session:
        if standing == "forget":
            words.forget(session, language, [typed], pipeline.actor(login_name()))
        else:
            words.rule(session, language, [typed], standing, pipeline.actor(login_name()))
    now = "as the shipped list has it" if standing == "forget" else f"a {standing} word"
    print(f"{typed.word} is {now} in puzzles made from now on.")


def search_stock(pipeline: Pipeline, language: str, banned: frozenset[str], replace: bool) -> None:
    waiting = ban_search.unpublished_hits(pipeline, language)
    out = ban_search.published_hits(pipeline, language, banned, Days(dt.date.min, dt.date.max))
    _print_hits([*waiting, *out])
    if out:
        print("Published puzzles stay as they are: correct them in the editor, or use `puzzles withdraw`.")
    if waiting and not replace:
        print(f"To replace the unpublished ones now, run `puzzles bans --lang {language} --replace`.")
    elif waiting:
        seen = {hit.slot.key: hit.slot.revision for hit in waiting}
        keys, problems = ban_search.replace(pipeline, language, seen, pipeline.actor(login_name()))
        print(f"Replaced {counted(len(keys), 'puzzle')}.")
        if problems:
            raise PuzzlesError("\n".join(problems))


def _print_hits(hits: list[Hit]) -> None:
    if not hits:
        print("No stored puzzle shows a banned word.")
        return
    rows = ((h.slot.date, h.slot.series, h.slot.state, "; ".join(map(str, h.sightings))) for h in hits)
    print_table(("Date", "Game", "State", "Where"), rows)
