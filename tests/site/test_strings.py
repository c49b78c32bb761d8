import re
import tomllib

import pytest

from puzzles.folders import resource_folder
from puzzles.games.registry import GAME_IDS, game_folder
from puzzles.rendering.strings import FALLBACK, PLACEHOLDER, Strings
from puzzles.words.language import language_codes, load_language

TEMPLATES = resource_folder("templates") / "site"


def read(language, part):
    path = load_language(language).folder / "strings" / f"{part}.toml"
    if not path.exists():
        path = game_folder(part) / "strings" / f"{language}.toml"
    return tomllib.loads(path.read_text("utf-8"))


def shapes(table):
    """Each key with its placeholders. A language may need plural forms where another does not."""
    return {
        key: shapes(value) if key == "script" else set(PLACEHOLDER.findall(str(value)))
        for key, value in table.items()
    }


@pytest.mark.parametrize("part", ["site", *GAME_IDS])
@pytest.mark.parametrize("language", language_codes())
def test_every_language_has_every_key_with_the_same_placeholders(language, part):
    table = read(language, part)
    assert shapes(table) == shapes(read(FALLBACK, part))
    for value in [*table.pop("script").values(), *table.values()]:
        assert value["other"] if isinstance(value, dict) else value


@pytest.mark.parametrize("game", GAME_IDS)
def test_every_string_that_a_script_names_reaches_the_page(game):
    shared = [path for path in TEMPLATES.glob("assets/*.js") if path.name != "move.js"]  # no game's script
    scripts = [*shared, *game_folder(game).glob("web/*.js")]
    named = {key for path in scripts for key in re.findall(r'\bt\("(\w+)"', path.read_text("utf-8"))}
    assert named
    assert named <= {*read(FALLBACK, "site")["script"], *read(FALLBACK, game)["script"]}


@pytest.mark.parametrize("language", language_codes())
def test_players_never_read_another_firms_trademark(language):
    text = str([read(language, part) for part in ("site", *GAME_IDS)]).lower()
    assert not re.search(r"\b(strands|boggle|spangram)\b", text)


def test_a_missing_string_falls_back_and_plurals_follow_the_language():
    sources = {
        "strings/en/site.toml": b'play = "Play"',
        "strings/pl/site.toml": b'words = { one = "slowo", few = "slowa", other = "slow" }',
    }
    t = Strings(sources, "pl", "site")
    assert [t("play"), *(t("words", count=n) for n in (1, 22, 5))] == ["Play", "slowo", "slowa", "slow"]
