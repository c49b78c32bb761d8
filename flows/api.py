"""Find the Prefect API that runs should report to, without the second or two that importing Prefect takes."""

import os
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from puzzles.errors import InputError


def configured_api() -> str | None:
    """`PREFECT_API_URL`, from the environment or from the active Prefect profile."""
    if url := os.environ.get("PREFECT_API_URL"):
        return url
    home = Path(os.environ.get("PREFECT_HOME", "~/.prefect")).expanduser()
    with suppress(OSError, tomllib.TOMLDecodeError, KeyError):
        file = tomllib.loads(
            Path(os.environ.get("PREFECT_PROFILES_PATH", home / "profiles.toml")).read_text()
        )
        return str(file["profiles"][os.environ.get("PREFECT_PROFILE") or file["active"]]["PREFECT_API_URL"])
    return None


def running_api(home: Path) -> str | None:
    """The API of the `puzzles up` that is running on this home. One that was killed holds no lock."""
    note = home / "up.url"
    with suppress(FileNotFoundError):
        url = note.read_text()
        try:
            with FileLock(home / "up.lock", timeout=0):
                return None
        except Timeout:
            return url
    return None


@contextmanager
def claim_home(home: Path) -> Iterator[Path]:
    """Be the one `puzzles up` of this home. Yields the file in which to announce its API."""
    home.mkdir(parents=True, exist_ok=True)
    note = home / "up.url"
    try:
        lock = FileLock(home / "up.lock").acquire(timeout=1)
    except Timeout:
        raise InputError(f"`puzzles up` is already running on {home}: stop that one first") from None
    with lock:
        note.unlink(missing_ok=True)
        try:
            yield note
        finally:
            note.unlink(missing_ok=True)


def answers(url: str) -> bool:
    """Whether a local server gives a good answer here."""
    import httpx

    with suppress(httpx.HTTPError):
        return httpx.get(url, timeout=5, trust_env=False).is_success
    return False
