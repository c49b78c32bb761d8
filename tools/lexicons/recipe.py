"""A language's `sources.toml`: which packages to read, and how."""

import tomllib
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

RECIPE_FILE = "sources.toml"


class BuildError(Exception):
    """The build cannot go on, for a reason its user can act on."""


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Package(Section):
    client: Literal["apt", "npm", "pip"]
    name: str
    version: str
    sha256: str = Field(pattern="^[0-9a-f]{64}$")


class PlainLists(Section):
    """Files of one word a line, of which the lower-case ones are taken."""

    package: str
    files: str
    """A regular expression for whole paths in the package. Its group `size`, if any, gives the level."""
    levels: dict[str, int] = {}
    featurable: bool = True
    encoding: str = "utf-8"


class HunspellSource(Section):
    package: str
    affixes: str = "package/index.aff"
    stems: str = "package/index.dic"
    unfeatured_flags: list[str] = []
    """Flags, of affixes or of stems, whose words are accepted but never featured."""
    deriving_flags: list[str] = []
    """Suffix flags that make other words (*quemadura*), and not forms of the stem."""


class NounTable(Section):
    """For a language that capitalises nouns: a CSV table that tells them from names."""

    package: str
    file: str
    kind_column: str
    common_kinds: list[str]
    form_columns: str
    """A regular expression for the headers of the columns that hold inflected forms."""
    plural_columns: str = ""
    """The same, for the plurals. The first form column must then hold the lemma."""


class Compounds(Section):
    """Add compounds that occur in wordfreq, which the dictionary accepts without listing them."""

    min_zipf: float
    min_part: int
    links: list[str] = [""]
    """What may stand between the two parts."""
    dropped: list[str] = []
    """Endings that the first part may lose."""


class Borrowed(Section):
    """Never feature a word that is much commoner in another language: its frequency is not its own."""

    language: str
    margin: float
    """In Zipf units: 1 is ten times as common."""


class Drop(Section):
    """Leave out the words in which a pattern is found, in lower case, unless a harmless one is found too."""

    patterns: list[str] = Field(min_length=1)
    unless: list[str] = []


class Recipe(Section):
    packages: list[Package]
    lists: list[PlainLists] = []
    hunspell: HunspellSource | None = None
    nouns: NounTable | None = None
    compounds: Compounds | None = None
    borrowed: list[Borrowed] = []
    drop: list[Drop] = []


def read_recipe(folder: Path) -> Recipe:
    return Recipe.model_validate(tomllib.loads((folder / RECIPE_FILE).read_text(encoding="utf-8")))
