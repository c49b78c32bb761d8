"""A language's `sources.toml`: which packages to read, and how."""

import re
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, model_validator

from puzzles.config import read_toml
from puzzles.errors import InputError, PuzzlesError, quoted, unknown

RECIPE_FILE = "sources.toml"


class BuildError(PuzzlesError):
    """The build cannot go on, for a reason its user can act on."""


def _compiles(pattern: str) -> str:
    try:
        re.compile(pattern)
    except re.error as error:
        raise InputError(f"{quoted(pattern)} is no regular expression: {error}") from None
    return pattern


Pattern = Annotated[str, AfterValidator(_compiles)]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Package(Section):
    client: Literal["apt", "npm", "pip"]
    name: str = Field(pattern=r"^(@[\w.-]+/)?\w[\w.+-]*$")
    version: str = Field(pattern=r"^\d[\w.+:~-]*$")
    sha256: str = Field("", pattern="^([0-9a-f]{64})?$")
    """Without it, the build stops and says what to write here."""


class PlainLists(Section):
    """Files of one word a line, of which the lower-case ones are taken."""

    package: str
    files: Pattern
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
    skipped_flags: list[str] = []
    """Affix flags that are not expanded, since they make no words to play: elisions, or long numerals."""
    corpus_only: list[Pattern] = []
    """Affixes whose words are listed only if the corpus has them, as with endless attached pronouns.

    Each pattern is looked for in an affix's flag, a space, and the letters that it adds: `D glielo`.
    """
    attested_only: bool = False
    """For a huge dictionary: take a word, with all its forms, only if the corpus has one of them."""
    fragments: list[Pattern] = []
    """With `attested_only`, rules that make pieces of words, such as the *fazê* of *fazê-lo*.

    Each pattern is looked for in a rule's flag, what it strips and what it adds, with spaces: `a er ê`.
    """


class NounTable(Section):
    """For a language that capitalises nouns: a CSV table that tells them from names."""

    package: str
    file: str
    kind_column: str
    common_kinds: list[str]
    form_columns: Pattern
    """A regular expression for the headers of the columns that hold inflected forms."""
    plural_columns: Pattern = ""
    """The same, for the plurals. The first form column must then hold the lemma."""


class Compounds(Section):
    """Add compounds that occur in wordfreq, which the dictionary accepts without listing them."""

    min_zipf: float
    min_part: int = Field(ge=1)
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

    patterns: list[Pattern] = Field(min_length=1)
    unless: list[Pattern] = []


class Recipe(Section):
    packages: list[Package]
    lists: list[PlainLists] = []
    hunspell: HunspellSource | None = None
    nouns: NounTable | None = None
    compounds: Compounds | None = None
    borrowed: list[Borrowed] = []
    drop: list[Drop] = []

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        names = [package.name for package in self.packages]
        for source in (*self.lists, self.hunspell, self.nouns):
            if source and source.package not in names:
                raise unknown("package", source.package, names)
        if (self.nouns or self.compounds) and not self.hunspell:
            raise InputError("[compounds] and [nouns] need a dictionary under [hunspell]")
        if hunspell := self.hunspell:
            if hunspell.attested_only and (self.nouns or hunspell.corpus_only):
                raise InputError("attested_only cannot be combined with [nouns] or corpus_only")
            if hunspell.fragments and not hunspell.attested_only:
                raise InputError("fragments needs attested_only = true")
        return self


def read_recipe(folder: Path) -> Recipe:
    path = folder / RECIPE_FILE
    if not path.exists():
        raise InputError(f"there is no {path} to build from. docs/adding-a-language.md has one to copy.")
    try:
        return Recipe.model_validate(read_toml(path))
    except ValidationError as error:
        problems = (
            (".".join(map(str, each["loc"])), each["msg"].removeprefix("Value error, "))
            for each in error.errors()
        )
        raise InputError(
            f"{path}: " + "; ".join(": ".join(filter(None, parts)) for parts in problems)
        ) from None
