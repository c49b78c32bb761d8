"""Where the package finds its resources and keeps its caches."""

import os
import shutil
import tempfile
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

PACKAGE = Path(__file__).parent
UNUSED_DAYS = 60


def resource_folder(name: str) -> Path:
    """`templates` or `migrations`: inside the package in a wheel, beside it in a checkout."""
    packaged = PACKAGE / name
    return packaged if packaged.is_dir() else PACKAGE.parent / name


def cache_folder() -> Path:
    """A writable folder for compiled lexicons and kernels. It is safe to delete."""
    folder = Path(os.environ.get("PUZZLES_CACHE") or user_cache_path("daily-puzzles")).expanduser()
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError:
        return _private_folder()
    return folder.resolve() if os.access(folder, os.W_OK) else _private_folder()


def mark_used(folder: Path) -> None:
    """Keep a cache from being pruned. Many disks do not record reads."""
    with suppress(OSError):
        os.utime(folder)


def prune_unused(parent: Path) -> None:
    """Delete the folders of which nothing has been used for long. Another installation may share the rest."""
    for folder in parent.glob("*/"):
        with suppress(OSError):
            reads = (file.stat().st_atime for file in folder.rglob("*") if file.is_file())
            used = max([*reads, *(each.stat().st_mtime for each in (folder, *folder.rglob("*")))])
            if time.time() - used > UNUSED_DAYS * 24 * 3600:
                shutil.rmtree(folder)


@cache
def _private_folder() -> Path:
    # Not a fixed name in the temporary folder: another user could plant compiled code there.
    folder = os.environ["PUZZLES_CACHE"] = tempfile.mkdtemp(prefix="daily-puzzles-")
    return Path(folder)
