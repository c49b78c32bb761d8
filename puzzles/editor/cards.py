"""A card: all that an editor needs to judge one puzzle, ready for a template."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from puzzles.editorial.changes import puzzle_of
from puzzles.editorial.findings import Findings, Recent, findings
from puzzles.editorial.newsroom import Newsroom, load_newsroom
from puzzles.games.editing import AnyEditing, load_editing
from puzzles.games.grid import Cell
from puzzles.games.making import Checked
from puzzles.games.protocol import Answer, Band
from puzzles.games.registry import BrokenGameError
from puzzles.pipeline.context import Pipeline
from puzzles.store.slots import NEWEST, Condition, with_revision
from puzzles.store.tables import Slot, State
from puzzles.words.trie import NOWHERE
from puzzles.words.vocabulary import load_vocabulary
from puzzles.workbench.bench import Workbench

RARITIES = {"Rare": 0.8, "Uncommon": 0.7, "Common": 0.0}
"""The least rarity of each group. In English the first two start near the 21,000th and the 6,000th word."""


@dataclass
class Card:
    slot: Slot
    revision: int
    content: Checked
    found: Findings
    pipeline: Pipeline

    @property
    def editing(self) -> AnyEditing:
        return load_editing(self.slot.game)

    @cached_property
    def puzzle(self) -> Any:
        return puzzle_of(self.slot.game, self.content)

    @property
    def clue(self) -> str | None:
        return self.editing.clue(self.puzzle)

    @property
    def band(self) -> Band:
        options = self.pipeline.series(self.slot.language, self.slot.series).options
        return self.editing.game.band(self.content.difficulty, load_vocabulary(self.slot.language), options)

    @property
    def marked(self) -> set[Cell]:
        """The cells on which a banned word shows."""
        return {cell for sighting in self.found.sightings for cell in sighting.cells}

    @cached_property
    def repeated(self) -> set[str]:
        return {word for repeat in self.found.repeats for word in repeat.words}

    @property
    def by_rarity(self) -> dict[str, list[Answer]]:
        groups: dict[str, list[Answer]] = {}
        for answer in self.content.evidence.required:
            name = next(name for name, least in RARITIES.items() if answer.rarity >= least)
            groups.setdefault(name, []).append(answer)
        return groups

    @cached_property
    def extras(self) -> list[Answer]:
        """Commonest first, since those are the ones that players will meet."""
        vocabulary = load_vocabulary(self.slot.language)
        words = set(self.editing.extra_words(self.puzzle)) - {a.word for a in self.content.evidence.required}
        answers = []
        for word in words:
            index = vocabulary.lexicon.find(word)
            display = word.lower() if index == NOWHERE else vocabulary.lexicon.display(index)
            rarity = 1.0 if index == NOWHERE else vocabulary.lexicon.rarity(index)
            answers.append(Answer(word=word, display=display, rarity=rarity))
        return sorted(answers, key=lambda answer: (answer.rarity, answer.word))


def bench_cards(bench: Workbench, contents: Sequence[Checked]) -> list[Card]:
    """Cards for puzzles that are in the slot, or could be."""
    with bench.pipeline.store.reading() as session:
        recent = Recent(session, [bench.key])
    return [_card(bench.pipeline, bench.slot, bench.seen, each, bench.newsroom, recent) for each in contents]


def draft_cards(pipeline: Pipeline, which: Condition, languages: Sequence[str], most: int) -> list[Card]:
    """The first drafts that meet a condition. The number of queries depends on the languages alone."""
    # Days to come are the urgent ones: a backlog of past days must not stand before them.
    is_past = Slot.date < min(map(pipeline.today, pipeline.settings.languages))
    with pipeline.store.reading() as session:
        order = is_past, Slot.date, Slot.language, Slot.id
        rows = list(with_revision(session, NEWEST, Slot.state == State.DRAFT, which, order=order, most=most))
        recent = Recent(session, [slot.key for slot, _ in rows])
        newsrooms = {language: load_newsroom(session, language) for language in languages}
    return [
        _card(pipeline, slot, slot.revision, revision.content(), newsrooms[slot.language], recent)
        for slot, revision in rows
    ]


def _card(
    pipeline: Pipeline, slot: Slot, number: int, content: Checked, newsroom: Newsroom, recent: Recent
) -> Card:
    try:
        found = findings(slot, content, newsroom, recent)
    except BrokenGameError as error:
        found = Findings([], [], [f"It could not be searched for banned words, because {error}."])
    return Card(slot, number, content, found, pipeline)
