"""`ban`, `unban`, `bans` and `word`: a newsroom's rulings on words, from the terminal."""

import datetime as dt
from typing import Annotated, Literal

from cyclopts import Parameter

from puzzles.cli.reporting import report
from puzzles.cli.review import login_name
from puzzles.cli.terminal import print_table
from puzzles.cli.wiring import open_pipeline, split_names
from puzzles.dates import Days, parse_date
from puzzles.editorial import words
from puzzles.editorial.bans import ban_family, every_ban, lift_family, lift_form, span
from puzzles.errors import InputError, PuzzlesError
from puzzles.pipeline.context import Pipeline
from puzzles.settings.model import known_language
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
    also: tuple[str, ...] = (),
    without: tuple[str, ...] = (),
    shorten: bool = False,
    dry_run: bool = False,
) -> None:
    """Ban a word, and list the stored puzzles that show it.

    **Examples**

    ```
    puzzles ban flood --lang en --forms --until 2099-03-31 --replace
    puzzles ban burn --lang en --forms --dry-run
    puzzles ban burn --lang en --forms --also burnout --without burns
    puzzles ban storm --lang sv --reason "In the news"
    ```

    Parameters
    ----------
    until
        The last puzzle date that the ban holds for. Without it, the ban is for good.
    reason
        For the audit log.
    also
        More forms for the same ban, with commas between.
    without
        Forms to leave out of the family, with commas between.
    shorten
        Let --until cut a longer ban short. Without it, the longer one holds.
    dry_run
        Print the forms, and ban nothing.
    """
    language = known_language(lang)
    typed = words.typed_word(language, word)
    family = {each.word: each for each in (words.forms_of(language, typed) if forms else [typed])}
    family |= {each.word: each for each in (words.typed_word(language, text) for text in split_names(also))}
    for text in split_names(without):
        if (left_out := words.typed_word(language, text).word) == typed.word or left_out not in family:
            others = ", ".join(list(family)[1:]) or "none without --forms"
            raise InputError(f"{left_out} is not one of the other forms of {typed.word}: they are {others}")
        del family[left_out]
    with open_pipeline() as pipeline:
        end = parse_date(until, pipeline.today(language)) if until else None
        words.require_to_come(end, pipeline.today(language))
        if dry_run:
            print(f"Would ban {', '.join(family)} {span(end)}. Nothing is saved.")
            return
        actor = pipeline.actor(login_name())
        with pipeline.store.writing() as session:
            banned = ban_family(session, language, list(family.values()), end, actor, reason, shorten)
        report(pipeline, f"{banned}.{' To cut that short, add --shorten.' if banned.longer else ''}")
        search_stock(pipeline, language, frozenset(family), replace)


def unban(word: Typed, /, *, lang: Lang, forms: Forms = False) -> None:
    """Lift the ban on a word or, with --forms, on its whole family.

    **Examples**

    ```
    puzzles unban flood --lang en --forms
    ```
    """
    language = known_language(lang)
    typed = words.typed_word(language, word)
    with open_pipeline() as pipeline:
        with pipeline.store.writing() as session:
            lifted = (lift_family if forms else lift_form)(
                session, language, typed, pipeline.actor(login_name())
            )
        report(pipeline, f"{lifted}.")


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
            listed = every_ban(session, language)
        rows = [
            (
                ban.name,
                end or "for good",
                ", ".join(forms) if len(ban.forms) > 1 or forms != [ban.name] else "",
            )
            for ban in listed
            for end, forms in ban.by_end.items()
        ]
        print_table(("Word", "Until", "Forms"), rows)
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
    with open_pipeline() as pipeline:
        with pipeline.store.writing() as session:
            if standing == "forget":
                words.forget(session, language, [typed], pipeline.actor(login_name()))
            else:
                words.rule(session, language, [typed], standing, pipeline.actor(login_name()))
        report(pipeline, f"{words.as_ruled(pipeline.newsroom(language), typed, pipeline.today(language))}.")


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
        replaced = ban_search.replace(pipeline, language, seen, pipeline.actor(login_name()))
        report(pipeline, f"{replaced}.")
        if replaced.problems:
            raise PuzzlesError("\n".join(replaced.problems))


def _print_hits(hits: list[Hit]) -> None:
    if not hits:
        print("No stored puzzle shows a banned word.")
        return
    rows = ((h.slot.date, h.slot.series, h.slot.state, "; ".join(map(str, h.sightings))) for h in hits)
    print_table(("Date", "Game", "State", "Where"), rows)
