"""What holds for every language, and all that is known of one without a module of its own."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from puzzles.language_builder.draft import Draft
from puzzles.words.blocklist import words_in
from puzzles.words.rarity import corpus_zipfs, lemma_table

TELLING_ZIPF = 3.5
"""If a lemma is this common and the corpus never has its plural, then nobody uses the plural."""
LONGEST_PLAIN = 8
"""Many a longer noun, abstract or compound, has a plural only on paper."""
SHORTEST_PART = 3
SELDOM_ZIPF = 2.0
FARTHEST_BEHIND = 2.3
"""In Zipf units: 200 times rarer than the lemma. The plurals of mass nouns lie there (*aluminios*)."""


class Grammar:
    def __init__(self, draft: Draft, folder: Path) -> None:
        self.draft = draft
        self._zipfs = corpus_zipfs(folder.name)
        self.lemmatised: dict[str, set[str]] = defaultdict(set)
        """By lemma, the listed words that simplemma gives it."""
        table = lemma_table(folder.name)
        for spelling in draft.levels:
            if lemma := table.get(spelling):
                self.lemmatised[lemma].add(spelling)
        self.irregular = _irregular(folder / "exceptions" / "irregular.txt")
        self.judged = {path.stem: set(words_in(path)) for path in (folder / "verdicts").glob("*known.txt")}
        self._forms: dict[str, set[str]] = {}

    def spell(self, lemma: str) -> set[str]:
        """The spellings that the sources and the language's rules give a lemma, listed or not."""
        return set(self.draft.inflections.get(lemma, ()))

    def plain(self, lemma: str) -> set[str]:
        """The forms that go without saying, such as a plural: they need not occur in the corpus."""
        return set()

    def usual(self, lemma: str) -> set[str]:
        """The forms that are of no rare tense or case."""
        return self.family(lemma)

    def forms(self, lemma: str) -> set[str]:
        if lemma not in self._forms:
            self._forms[lemma] = self.listed(self.spell(lemma))
        return self._forms[lemma]

    def family(self, lemma: str) -> set[str]:
        return self.forms(lemma) | self.lemmatised.get(lemma, set())

    def ordinary(self, lemma: str) -> set[str]:
        """The forms that are required when their lemma is."""
        seen = {form for form in self.usual(lemma) | self.plain(lemma) if self.zipf(form)}
        trusted = self.zipf(lemma) < TELLING_ZIPF and len(lemma) <= LONGEST_PLAIN
        return seen | self.plain(lemma) if trusted else seen

    def in_use(self, lemma: str, forms: Iterable[str]) -> set[str]:
        """Without the forms that exist only on paper: unseen ones, and seldom ones far behind their lemma."""
        least = min(SELDOM_ZIPF, self.zipf(lemma) - FARTHEST_BEHIND)
        return {form for form in forms if self.zipf(form) and self.zipf(form) >= least}

    def lemmas(self) -> set[str]:
        return {*self.draft.inflections, *self.lemmatised, *self.irregular}.union(*self.judged.values())

    def families(self) -> Iterator[tuple[str, set[str]]]:
        """What `families.xz` holds. simplemma's own table is joined to it when it is read."""
        return ((lemma, self.forms(lemma)) for lemma in self.lemmas())

    def zipf(self, spelling: str) -> float:
        return self._zipfs.get(spelling.casefold(), 0.0)

    def has(self, *spellings: str) -> bool:
        return all(spelling in self.draft.levels for spelling in spellings)

    def listed(self, spellings: Iterable[str]) -> set[str]:
        return {spelling for spelling in spellings if spelling in self.draft.levels}

    def irregular_bases(self, lemma: str) -> Iterator[tuple[str, list[str]]]:
        """Each irregular word that the lemma ends in, longest first: what stands before it, and its parts."""
        for at in range(len(lemma) - 1):
            if at != 1 and lemma[at:] in self.irregular:
                yield lemma[:at], self.irregular[lemma[at:]]


def ended(stems: Iterable[str], endings: str) -> set[str]:
    """Every stem with every ending. `-` is the empty ending."""
    return {stem + ending.strip("-") for stem in stems for ending in endings.split()}


def last_parts(compound: str) -> Iterator[tuple[str, str]]:
    """The ways to cut a word in two, with the longest last part first."""
    for at in range(SHORTEST_PART - 1, len(compound) - SHORTEST_PART + 1):
        yield compound[:at], compound[at:]


def _irregular(path: Path) -> dict[str, list[str]]:
    """Commas or lines part the entries. An entry is a lemma, and then its principal parts."""
    lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
    entries = (entry.split() for line in lines for entry in line.partition("#")[0].split(","))
    return {entry[0]: entry[1:] for entry in entries if entry}
