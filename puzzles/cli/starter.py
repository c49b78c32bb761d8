"""`init`."""

from pathlib import Path

from puzzles.config import config_path
from puzzles.errors import InputError
from puzzles.settings.starter import starter_file


def init() -> None:
    """Write a `puzzles.toml` that explains every setting, and changes none.

    It goes in this folder, or where PUZZLES_CONFIG says. A file that is there is left alone.

    **Examples**

    ```
    puzzles init
    PUZZLES_CONFIG=/etc/puzzles.toml puzzles init
    ```
    """
    path, text = config_path() or Path("puzzles.toml"), starter_file()
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        raise InputError(f"{path} is already there: edit it, or move it away first") from None
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
    print(f"Wrote {path}. Edit it, and then run `puzzles nightly`.")
