"""Compare a language's interface strings with the English ones."""

from pathlib import Path
from typing import Any, NamedTuple

from puzzles.config import read_toml
from puzzles.games.registry import GAME_IDS, game_folder
from puzzles.rendering.strings import FALLBACK, PLACEHOLDER
from puzzles.words.language import DATA, Language


class Gaps(NamedTuple):
    """Keys, each as `file: key`."""

    missing: list[str]
    broken: list[str]
    """Of another kind than the English string, or with other placeholders."""
    english: list[str]
    """Sentences that were copied and not translated."""
    unknown: list[str]


def english_strings() -> dict[str, Path]:
    """The files to translate, by the name that each takes in a language's `strings/`."""
    shared = {path.name: path for path in sorted((DATA / FALLBACK / "strings").glob("*.toml"))}
    return shared | {f"{game}.toml": game_folder(game) / "strings" / f"{FALLBACK}.toml" for game in GAME_IDS}


def gaps_in(language: Language) -> Gaps:
    gaps = Gaps([], [], [], [])
    for name, path in english_strings().items():
        english, own = _strings(path), _strings(language.folder / "strings" / name)
        if path.name != name:  # a game may bring translations of its own
            own = _strings(path.with_stem(language.code)) | own
        for key, original in english.items():
            if key not in own:
                if not language.code.startswith(f"{FALLBACK}-"):
                    gaps.missing.append(f"{name}: {key}")
            elif not _fits(own[key], original):
                gaps.broken.append(f"{name}: {key}")
            elif own[key] == original and _is_sentence(original) and language.code.split("-")[0] != FALLBACK:
                gaps.english.append(f"{name}: {key}")
        gaps.unknown.extend(f"{name}: {key}" for key in own if key not in english)
    return gaps


def _strings(path: Path) -> dict[str, Any]:
    table = read_toml(path) if path.exists() else {}
    script = table.pop("script") if isinstance(table.get("script"), dict) else {}
    return table | {f"script.{key}": text for key, text in script.items()}


def _texts(string: Any) -> list[Any]:
    return (
        list(string.values())
        if isinstance(string, dict)
        else string
        if isinstance(string, list)
        else [string]
    )


def _placeholders(string: Any) -> set[str]:
    return {name for text in _texts(string) for name in PLACEHOLDER.findall(text)}


def _fits(string: Any, original: Any) -> bool:
    """Text and plural forms may stand for each other, where there is a count to choose by."""
    if not all(isinstance(text, str) and text.strip() for text in _texts(string)):
        return False
    if isinstance(string, dict):
        counted = isinstance(original, dict) or "count" in _placeholders(original)
        if "other" not in string or not counted:
            return False
    same_kind = isinstance(string, list) == isinstance(original, list)
    return same_kind and _placeholders(string) == _placeholders(original)


def _is_sentence(string: Any) -> bool:
    """A word or two, such as *Bonus*, may well be the same in both languages."""
    return any(sum(map(str.isalpha, PLACEHOLDER.sub("", text).split())) > 2 for text in _texts(string))
