"""The `[site]` table of the settings: what a publisher may change about the site."""

import re
from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, field_validator

from puzzles.errors import quoted, unknown
from puzzles.games.registry import installed_games
from puzzles.rendering.colours import Colours
from puzzles.words.language import load_language

DEFAULT_NAME = "Daily Puzzles"
LOGO_SUFFIXES = (".svg", ".png", ".webp", ".jpg", ".jpeg")
PLAYS_PATH = "/v1/plays"

Title = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=80)]


class SiteSettings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    name: Title = Field(DEFAULT_NAME, description="The site's name. The default is translated.")
    url: str | None = Field(None, description="The public address, for the feed, sitemap and link previews.")
    logo: Path | None = Field(None, description="An image that stands in for the name atop every page.")
    colours: Colours = Field(Colours(), description="Accent, background and text, light and dark.")
    titles: dict[str, Title | dict[str, Title]] = Field(
        {}, description="For each game a title, or a table of titles by language."
    )
    templates: Path | None = Field(None, description="A folder whose files replace the built-in ones.")
    collect_url: str | None = Field(
        None, description="The public address of `puzzles collect`. Pages count plays only when it is set."
    )
    maker: bool = Field(False, description="Give each language a page where players make their own puzzles.")

    @property
    def plays_address(self) -> str | None:
        """Where pages post their counts."""
        base = self.collect_url
        return base and base.rstrip("/").removesuffix(PLAYS_PATH) + PLAYS_PATH

    def title(self, game: str, language: str) -> str | None:
        """The publisher's own title for a game, if there is one."""
        title = self.titles.get(game)
        return title.get(language) if isinstance(title, dict) else title

    @field_validator("url")
    @classmethod
    def _folder_address(cls, url: str | None) -> str | None:
        if url is None:
            return None
        if not _is_address(url):
            raise ValueError(
                f"{quoted(url)} is not a site's address: write it as in 'https://example.com/puzzles/'"
            )
        return url.removesuffix("/index.html").rstrip("/") + "/"

    @field_validator("collect_url")
    @classmethod
    def _collector_address(cls, url: str | None) -> str | None:
        if url and not _is_address(url):
            raise ValueError(
                f"{quoted(url)} is not the collector's address: write it as in 'https://plays.example.com/'"
            )
        return url or None

    @field_validator("logo")
    @classmethod
    def _image(cls, logo: Path | None) -> Path | None:
        if logo and logo.suffix.lower() not in LOGO_SUFFIXES:
            raise ValueError(f"{quoted(logo.name)} is not an image: use one of {', '.join(LOGO_SUFFIXES)}")
        return logo

    @field_validator("titles")
    @classmethod
    def _known(cls, titles: dict[str, str | dict[str, str]]) -> dict[str, str | dict[str, str]]:
        for game, title in titles.items():
            if game not in installed_games():
                raise unknown("game", game, installed_games())
            for language in title if isinstance(title, dict) else ():
                load_language(language)
        return titles


def _is_address(url: str) -> bool:
    pattern = r"https?://[^\s\x00-\x1f/?#@<>\"\\]+(/[^\s\x00-\x1f?#<>\"\\]*)?"
    return bool(re.fullmatch(pattern, url) and urlsplit(url).hostname)
