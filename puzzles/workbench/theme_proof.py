"""Prove that themes make puzzles: one at each difficulty, with different sets of words."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from puzzles.games.making import Recipe
from puzzles.games.protocol import DIFFICULTIES
from puzzles.games.rng import keyed_seed
from puzzles.pipeline.batches import Failure, Job, on_processes
from puzzles.pipeline.context import Progress
from puzzles.settings import Series
from puzzles.words.proofreading import Flaw
from puzzles.words.themes import Theme
from puzzles.words.vocabulary import load_vocabulary

WORD_SETS = 3
ROUNDS = 3
"""Each makes a puzzle at every difficulty, for the themes that have not yet shown enough sets."""


def prove(themes: Sequence[Theme], series: Series, workers: int, progress: Progress) -> Iterator[Flaw]:
    options = series.options.model_copy(update={"candidates": 1})
    sets: defaultdict[str, set[frozenset[str]]] = defaultdict(set)
    failed: dict[str, str] = {}

    def jobs(theme: Theme, attempt: int) -> list[Job]:
        seeds = {
            difficulty: keyed_seed("proof", theme.id, difficulty, attempt) for difficulty in DIFFICULTIES
        }
        recipes = (Recipe(series.game, series.language, d, seed, options, theme) for d, seed in seeds.items())
        return [Job(0, attempt, recipe) for recipe in recipes]

    blocked_in = load_vocabulary(series.language).blocked_in
    unproven = [theme for theme in themes if not blocked_in(theme.clue)]  # proofreading names the others
    for attempt in range(ROUNDS):
        batches = (jobs(theme, attempt) for theme in unproven)
        results = on_processes(workers)(batches, len(unproven) * len(DIFFICULTIES))
        for done, (theme, outcomes) in enumerate(zip(unproven, results, strict=True), 1):
            for job, outcome in outcomes:
                if isinstance(outcome, Failure):
                    failed.setdefault(theme.id, f"no {job.recipe.difficulty} {series.game}: {outcome.reason}")
                else:
                    sets[theme.id].add(frozenset(answer.word for answer in outcome.evidence.required))
            if attempt == 0:
                progress(f"Proving {series.language}", done, len(unproven))
        unproven = [theme for theme in unproven if theme.id not in failed and len(sets[theme.id]) < WORD_SETS]
    yield from (Flaw(theme_id, "board", reason) for theme_id, reason in failed.items())
    for theme in unproven:
        yield Flaw(theme.id, "board", f"fewer than {WORD_SETS} different sets of its words fill a board")
