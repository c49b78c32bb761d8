"""Try a publisher's own language alone, so that a slip in its folder stops no other."""

from puzzles.config import read_toml
from puzzles.errors import InputError
from puzzles.words.language import DATA, language_folders, load_language


def outside_codes() -> list[str]:
    return [code for code, folder in language_folders().items() if folder.parent != DATA]


def broken_line(code: str, error: InputError) -> str:
    return f"the language {code} is broken, and is left out: {error}"


def language_problem(code: str) -> str | None:
    """Why its puzzles cannot be made and shown, if they cannot."""
    from puzzles.words.themes import load_themes
    from puzzles.words.vocabulary import load_vocabulary

    try:
        language = load_language(code)
        for path in language.folder.glob("strings/*.toml"):
            read_toml(path)
        load_themes(language)
        load_vocabulary(code)
    except InputError as error:
        return broken_line(code, error)
    return None
