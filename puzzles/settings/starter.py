"""The commented `puzzles.toml` that `puzzles init` writes, made from the settings' own models."""

import json
import textwrap
from collections.abc import Iterator

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from puzzles.games.registry import GAME_IDS, load_game
from puzzles.rendering.site_settings import SiteSettings
from puzzles.settings.load import PREFIX, SECRETS, TABLES
from puzzles.settings.model import Settings

WIDTH = 100
OPENING = f"""\
## Settings for Daily Puzzles. None is needed: to change one, remove the "# " before it.
## Each shows its default or, where it says so, an example. Paths are relative to this file.
## A key without a dot is also a variable, such as {PREFIX}DAYS_AHEAD, and the variable wins."""

EXAMPLES: dict[str, object] = {
    "database_url": "postgresql://puzzles:password@localhost/puzzles",
    "publish_url": "s3://my-bucket/games",
    "standby_url": "s3://my-private-bucket/standby",
    "language_folder": "languages",
    "workers": 2,
    "webhook_url": "https://hooks.example.com/services/T000/B000/XXXX",
    "dask_scheduler": "tcp://localhost:8786",
    "site.url": "https://example.com/puzzles/",
    "site.logo": "logo.svg",
    "site.colours.dark_accent": "#9cc2f7",
    "site.titles": {GAME_IDS[0]: "Our own title"},
    "site.templates": "templates",
    "game.wordsearch.shape": "heart",
}
"""For keys whose default cannot be written down, or depends on the machine."""

OVERRIDES = f"""\
## `review`, `difficulty` and `days_ahead` may differ by game, by language, or by both, as may a
## game's options. A language may also have its own `timezone` and `games`. The narrowest wins.
## For example:
# game.{GAME_IDS[0]}.review = "required"
# language.{{code}}.timezone = "Europe/Stockholm"
# language.{{code}}.games = {json.dumps(GAME_IDS[:2])}
# language.{{code}}.game.{GAME_IDS[0]}.difficulty = "easy\""""

SERIES = f"""\
## A series is another run of a game, with its own id. It may also have `languages`, `audience`,
## `first_number`, `review`, `difficulty` and the game's options. For example:
# series.weekend = {{ game = "{GAME_IDS[1]}", title = "Weekend Search", days = ["sat", "sun"] }}"""

PUBLICATIONS = f"""\
## One desk can feed several sites. Each may have its own `publish_url`, `standby_url`, `languages`,
## `series` and `site` table. With none declared, the settings above are the one site. For example:
# publications.bugle = {{ publish_url = "s3://bugle/puzzles", series = {json.dumps(GAME_IDS[:2])} }}"""


def starter_file() -> str:
    """Keys are dotted, so that any one line works without a heading above it."""
    blocks = [OPENING, *_blocks(Settings, ""), _title("The site"), *_blocks(SiteSettings, "site.")]
    for game in GAME_IDS:
        blocks += [_title(f"Options of {game}"), *_blocks(load_game(game).options_model, f"game.{game}.")]
    blocks += [_title("Overrides"), OVERRIDES.format(code=Settings().languages[-1])]
    blocks += [_title("Series"), SERIES, _title("Publications"), PUBLICATIONS]
    return "\n\n".join(blocks) + "\n"


def _blocks(model: type[BaseModel], prefix: str) -> Iterator[str]:
    for name, field in model.model_fields.items():
        key, default, notes = prefix + name, field.get_default(call_default_factory=True), [field.description]
        if key in TABLES:
            continue
        if isinstance(default, BaseModel):
            yield "\n".join([*_comment(notes), *_blocks(type(default), f"{key}.")])
            continue
        if key in SECRETS:
            notes.append(f"Best kept out of this file, in {PREFIX}{key.upper()}.")
        if key in EXAMPLES or default is None:
            default = EXAMPLES.get(key, field.examples[0] if field.examples else _least(field.metadata))
            notes.append("For example:" if default else None)
        yield "\n".join([*_comment(notes), f"# {key} = {_toml(to_jsonable_python(default))}"])


def _least(constraints: list[object]) -> object:
    """A number's lower limit will do as its example."""
    return next((limit for each in constraints if (limit := getattr(each, "ge", None)) is not None), "")


def _title(text: str) -> str:
    return f"## {text} ".ljust(WIDTH, "-")


def _comment(notes: list[str | None]) -> list[str]:
    return textwrap.wrap(" ".join(filter(None, notes)), WIDTH, initial_indent="## ", subsequent_indent="## ")


def _toml(value: object) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {_toml(inner)}" for key, inner in value.items()) + " }"
    return json.dumps(value, ensure_ascii=False)
