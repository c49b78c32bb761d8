"""Settings, from `puzzles.toml` and the environment. See docs/settings.md."""

from puzzles.settings.load import load_settings
from puzzles.settings.model import Settings
from puzzles.settings.publications import Publication
from puzzles.settings.series import Series

__all__ = ["Publication", "Series", "Settings", "load_settings"]
