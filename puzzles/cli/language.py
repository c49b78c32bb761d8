"""`puzzles language`: add a language of your own."""

import shutil
import textwrap
from collections.abc import Sequence
from typing import Annotated

from cyclopts import App, Parameter

from puzzles.config import language_folder
from puzzles.errors import InputError, unknown
from puzzles.language_builder import build as builder
from puzzles.language_builder.blocklists import TIERS, Drafter
from puzzles.language_builder.fitness import findings, read_vocabulary
from puzzles.language_builder.survey import unread_lemmas
from puzzles.language_builder.suspects import REVIEWED_FILE
from puzzles.language_builder.translation import english_strings
from puzzles.words.language import DATA, Language, check_language_folder, language_folders, read_language

SHOWN = 20
SHOWN_FORMS = 6
WIDTH = 100

language = App(name="language", help="Build and check a language of your own.")


@language.command
def build(lang: str, /) -> None:
    """Build a language's word list from the dictionaries that its sources.toml names.

    It writes words.xz and families.xz in the language's folder, and warns of whatever in the
    dictionary it does not handle.

    **Examples**

    ```
    puzzles language build da
    ```

    Parameters
    ----------
    lang
        The name of a folder in `language_folder`.
    """
    chosen = _own(lang)
    count = builder.build(chosen.folder)
    print(f"{chosen.code}: {count:,} spellings in {chosen.folder / builder.WORD_FILE}")
    print(f"`puzzles language check {chosen.code}` says what is left to do.")


@language.command
def check(lang: str, /, *, everything: Annotated[bool, Parameter(name="--all")] = False) -> int:
    """Say what is still unfit to publish in a language. Exits with 1 if anything is.

    It looks for junk and names among the required words, missing common words, thin blocklists,
    too few or flawed themes, and missing strings.

    **Examples**

    ```
    puzzles language check da
    puzzles language check da --all > to-read.txt
    ```

    Parameters
    ----------
    lang
        The language's code.
    everything
        List every word and key, and not just the first of each finding.
    """
    chosen = _named(lang)
    found = sorted(findings(chosen), key=lambda finding: not finding.unfit)
    for topic, problem, remedy, items, unfit in found:
        print(
            f"{'unfit' if unfit else 'advice'}: {topic}: {problem}" + (f" ({len(items):,})" if items else "")
        )
        _print_items(items, len(items) if everything else SHOWN)
        print(f"  {remedy}\n" if remedy else "")
    count = sum(finding.unfit for finding in found)
    print(
        f"{chosen.code}: "
        + (f"unfit to publish. Things to mend: {count}" if count else "nothing unfit found")
    )
    return 1 if count else 0


@language.command
def lemmas(lang: str, /) -> None:
    """List the lemmas that have no verdict yet, commonest first. It changes nothing.

    They are those with a form that occurs at least once in ten million words. Read them, put each
    in verdicts/known.txt or verdicts/unknown.txt, and build again.

    **Examples**

    ```
    puzzles language lemmas da > to-read.txt
    ```

    Parameters
    ----------
    lang
        The language's code.
    """
    unread = unread_lemmas(read_vocabulary(_named(lang)))
    print(f"# Lemmas without a verdict: {len(unread):,}.", *unread, sep="\n")


@language.command
def blocklist(lang: str, /) -> None:
    """Suggest words for a language's blocklists. It changes nothing.

    They are the words that its dictionary never suggests, those that other languages block, and
    compounds of the words that it blocks already. Many are harmless, and many coarse words are not
    among them. Copy yours into banned.txt and sensitive.txt, and then run `puzzles language expand`.

    **Examples**

    ```
    puzzles language blocklist da > candidates.txt
    ```

    Parameters
    ----------
    lang
        The language's code.
    """
    groups = list(Drafter(read_vocabulary(_named(lang))).candidates())
    print(
        f"# Words to consider for banned.txt and sensitive.txt: {sum(len(words) for _, words in groups):,}."
    )
    print(f"# Harmless ones that you list in {REVIEWED_FILE} are not suggested again.")
    for reason, words in groups:
        print(f"\n# {reason}", *words, sep="\n")


@language.command
def expand(lang: str, /, *, write: bool = False) -> None:
    """Find the forms that a language's blocklists lack, and add them with --write.

    A form that may belong to a harmless word is named, and never added.

    **Examples**

    ```
    puzzles language expand da
    puzzles language expand da --write
    ```

    Parameters
    ----------
    lang
        The language's code.
    write
        Add each form to its word's line in banned.txt or sensitive.txt.
    """
    chosen = _own(lang) if write else _named(lang)
    for tier in TIERS:
        drafter, path = Drafter(read_vocabulary(chosen)), chosen.folder / f"{tier}.txt"
        additions = drafter.additions(path)
        for _, word, forms, shared in additions:
            some = " ".join(shared[:SHOWN_FORMS]) + (" …" if len(shared) > SHOWN_FORMS else "")
            left = [f"(left out, as perhaps of another word: {some})"] if shared else []
            print(f"  {word}:", *forms, *left)
        count = sum(len(addition.forms) for addition in additions)
        if write:
            drafter.expand(path, additions)
        print(f"{path.name}: forms {'added' if write else 'that --write would add'}: {count:,}")


@language.command
def strings(lang: str, /) -> None:
    """Copy the English interface into a language's strings folder, to be translated there.

    A file that is there already stays as it is.

    **Examples**

    ```
    puzzles language strings da
    ```

    Parameters
    ----------
    lang
        The name of a folder in `language_folder`.
    """
    folder = _own(lang).folder / "strings"
    folder.mkdir(exist_ok=True)
    for name, english in english_strings().items():
        if (folder / name).exists():
            print(f"kept {folder / name}")
        else:
            print(f"copied {shutil.copyfile(english, folder / name)}")


def _named(code: str) -> Language:
    """Without the settings, which refuse a language that is not finished."""
    if outside := language_folder():
        check_language_folder(outside)
    folders = language_folders()
    if code.lower() not in folders:
        place = outside or 'a folder that puzzles.toml names, as in language_folder = "languages"'
        raise InputError(f"{unknown('language', code, folders)} A new one needs its own folder in {place}.")
    return read_language(folders[code.lower()])


def _own(code: str) -> Language:
    chosen = _named(code)
    if chosen.folder.parent == DATA and language_folder() != DATA:
        raise InputError(
            f"{chosen.code} is built in, and an upgrade would undo any change to it. "
            f"Copy {chosen.folder} into your language_folder first."
        )
    return chosen


def _print_items(items: Sequence[str], most: int) -> None:
    are_words = not any(" " in item for item in items)
    most = most if are_words or most == len(items) else SHOWN // 4
    lines = textwrap.wrap(" ".join(items[:most]), WIDTH) if are_words else list(items[:most])
    if len(items) > most:
        lines.append(f"and {len(items) - most:,} more, which --all lists")
    for line in lines:
        print(f"    {line}")
