"""`pin`: give a day a chosen theme, from the terminal."""

from puzzles.cli.reporting import report
from puzzles.cli.review import Decision, Game
from puzzles.cli.wiring import open_pipeline
from puzzles.editorial.review import RefusedError
from puzzles.errors import PuzzlesError
from puzzles.store.tables import State
from puzzles.workbench import saving
from puzzles.workbench.bench import Workbench
from puzzles.workbench.following import put_out, told_of


def pin(
    game: Game, theme: str, /, *, decision: Decision, approve: bool = False, replace: bool = False
) -> None:
    """Make a day's puzzle on a theme, which it keeps through rejections and re-rolls.

    **Examples**

    ```
    puzzles pin strands storybook-heroes --lang en --date 2027-04-23
    puzzles pin wordsearch seas-and-oceans --lang en --date tomorrow --approve --replace
    ```

    Parameters
    ----------
    theme
        The theme's id.
    approve
        Approve the new puzzle too. Without it, it is a draft.
    replace
        Go on even if the day's puzzle is approved, or pinned already.
    """
    with open_pipeline() as pipeline:
        key = decision.key(pipeline, game)
        if not any(each.id == key.series for each in pipeline.settings.scheduled_in(key.language)):
            raise RefusedError(f"this site does not publish {key.series} in {key.language}")
        bench = Workbench(pipeline, key, decision.revision)
        change = saving.pinning(bench, theme)
        if not replace and (bench.slot.pinned or bench.slot.state is State.APPROVED):
            why = f"pinned to {bench.slot.theme_id}" if bench.slot.pinned else "approved"
            raise RefusedError(f"{bench.key} is {why}: add --replace to give it another puzzle")
        slot = saving.save(bench, change, decision.actor(pipeline), approve, reason=decision.reason)
        outcomes = put_out(pipeline, [slot])
        told = f"Pinned {theme} to {slot.key} as revision {slot.revision}, {slot.state}{told_of(outcomes)}."
        report(pipeline, told, *bench.differences(bench.result(change)))
    if any(outcomes.values()):
        raise PuzzlesError(f"{slot.key} is approved, and waits for a `puzzles release` that succeeds")
