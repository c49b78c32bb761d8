"""Find and read `puzzles.toml`. This stands below the settings, which need to know the languages."""

import os
import re
import tomllib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from puzzles.errors import InputError
from puzzles.textfile import decode, own_encoding, read_limited


def config_path(environment: Mapping[str, str] = os.environ) -> Path | None:
    if named := environment.get("PUZZLES_CONFIG"):
        return Path(os.path.expanduser(named)).absolute()
    default = Path("puzzles.toml").absolute()
    return default if default.exists() else None


def read_toml(path: Path) -> dict[str, Any]:
    try:
        text = decode(read_limited(path, 1), str(path), own_encoding(path))
        # Text copied from a web page brings no-break spaces, which TOML takes only inside a string.
        return tomllib.loads(re.sub(r"(?m)^[^\"'\n]+", lambda bare: bare[0].replace("\xa0", " "), text))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path} is not valid TOML: {error}") from None


_chosen: list[Path | None] = [None]


def use_language_folder(folder: Path | None) -> None:
    """Settings call this as they are made, since a process has one set of languages."""
    _chosen[0] = None if folder is None or folder == _looked_up() else folder


def language_folder() -> Path | None:
    """The setting of that name. It is looked up where no settings give it, as on a Dask worker."""
    return _chosen[0] or _looked_up()


def _looked_up() -> Path | None:
    if named := os.environ.get("PUZZLES_LANGUAGE_FOLDER", "").strip():
        return Path(os.path.expanduser(named)).absolute()
    with suppress(InputError):  # loading the settings reports a file that cannot be read
        if (path := config_path()) and isinstance(text := read_toml(path).get("language_folder"), str):
            return Path(os.path.normpath(path.parent / Path(os.path.expanduser(text)))) if text else None
    return None
