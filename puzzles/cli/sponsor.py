"""`sponsor`: say who pays for a day's puzzle, or for a theme."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from puzzles.cli.reporting import report
from puzzles.cli.review import Decision, Game
from puzzles.cli.wiring import open_pipeline
from puzzles.editorial.review import RefusedError
from puzzles.errors import InputError, PuzzlesError
from puzzles.sponsors import LOGO_MEGABYTES, NONE, TypedSponsor
from puzzles.textfile import MEGABYTE, opened
from puzzles.workbench.bench import Workbench
from puzzles.workbench.following import upload_now
from puzzles.workbench.sponsoring import sponsor_puzzle


@Parameter(name="*")
@dataclass(kw_only=True)
class Payer:
    name: str = ""
    """The sponsor's name. Under the same name, or with none, the link and the logo stay unless given."""
    link: Annotated[str, Parameter(alias="--url", allow_leading_hyphen=True)] = ""
    """An https address, or `-` for none."""
    logo: Annotated[str, Parameter(allow_leading_hyphen=True)] = ""
    """A PNG, JPEG, WebP or GIF file of up to 2 MB, or `-` for none."""
    remove: bool = False
    """Take the sponsor away."""

    def typed(self) -> TypedSponsor:
        if self.remove == bool(self.name or self.link or self.logo):
            raise InputError("give the sponsor's --name, --link or --logo, or else --remove")
        if self.logo in ("", NONE):
            return TypedSponsor(NONE if self.remove else self.name, self.link, self.logo)
        with opened(Path(self.logo)) as file:
            if logo := file.read(LOGO_MEGABYTES * MEGABYTE + 1):
                return TypedSponsor(self.name, self.link, logo)
        raise InputError("the logo's file is empty")


def sponsor(game: Game, /, *, decision: Decision, payer: Payer | None = None, note: str = "") -> None:
    """Label a day's puzzle as sponsored. Its board and its approval stay.

    The sponsor stays with the day through re-rolls, rejections and edits. A day with no puzzle gets a draft.
    For all the puzzles on a theme, use `puzzles themes sponsor`.

    **Examples**

    ```
    puzzles sponsor hex --lang en --date 2027-04-23 --name "Bee Kind" --link https://example.com/ --logo b.png
    puzzles sponsor hex --lang en --date 2027-04-23 --remove
    ```

    Parameters
    ----------
    note
        For players. A published puzzle needs one, since the change is a correction.
    """
    typed = (payer or Payer()).typed()
    with open_pipeline() as pipeline:
        key = decision.key(pipeline, game)
        bench = Workbench(pipeline, key, decision.revision)
        scheduled = (each.id for each in pipeline.settings.scheduled_in(key.language))
        if bench.slot.published_at is None and key.series not in scheduled:
            raise RefusedError(f"this site does not publish {key.series} in {key.language}")
        if bench.slot.published_at and not note.strip():
            raise InputError(f"{key} has been published, so a change needs a --note for players")
        slot, told = sponsor_puzzle(bench, typed, decision.actor(pipeline), note, decision.reason)
        failure = slot.published_at and upload_now(pipeline, key)
        report(pipeline, f"Saved {key} as revision {slot.revision}, {slot.state}.", told)
    if failure:
        raise PuzzlesError(f"it is not on every site yet: {failure}. The next release tries again")
