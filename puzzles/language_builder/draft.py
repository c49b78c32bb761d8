"""A word list while it is being built."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from puzzles.words.wordfile import SHORTEST, Listed


@dataclass
class Draft:
    levels: dict[str, int] = field(default_factory=dict)
    featurable: set[str] = field(default_factory=set)
    names: set[str] = field(default_factory=set)
    """What the sources list as names, case-folded. Some are words as well."""
    inflections: dict[str, set[str]] = field(default_factory=dict)
    """By stem, the forms that the sources give it. They need not be listed."""
    plurals: dict[str, set[str]] = field(default_factory=dict)
    """By noun, where a table tells them."""
    barred: set[str] = field(default_factory=set)
    """In lower case, the words that are never featured, whatever the verdicts."""

    def add(self, spelling: str, *, level: int = 0, featurable: bool = True) -> None:
        """Take a word in. One that several sources list gets the best standing any of them gives it."""
        if len(spelling) >= SHORTEST and spelling.isalpha() and spelling[1:].islower():
            self.levels[spelling] = min(level, self.levels.get(spelling, level))
            if featurable:
                self.featurable.add(spelling)

    def drop(self, spellings: set[str]) -> None:
        for spelling in spellings:
            del self.levels[spelling]
        self.featurable -= spellings

    def listed(self) -> Iterator[Listed]:
        for spelling in sorted(self.levels):
            yield Listed(spelling, self.levels[spelling], spelling in self.featurable)
