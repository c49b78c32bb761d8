"""Give one day's puzzle a sponsor, or take its sponsor away. The board stays, and so does its approval."""

from puzzles.editorial import review
from puzzles.editorial.audit import Actor
from puzzles.editorial.changes import Change, sponsor_change
from puzzles.editorial.states import add_draft, publish
from puzzles.errors import InputError
from puzzles.games.making import Checked
from puzzles.sponsors import Sponsor, TypedSponsor
from puzzles.store.tables import UNFILLED, Slot, State
from puzzles.text import LONGEST_TEXT, plain_text
from puzzles.workbench.bench import Workbench
from puzzles.workbench.saving import claim_all, require_scheduled


def present_sponsor(bench: Workbench) -> Sponsor | None:
    """Of a puzzle that was set aside, only the day's own sponsor is left."""
    if bench.current is None:
        return None
    return bench.current.inputs.sponsor if bench.slot.state in UNFILLED else bench.current.sponsor


def sponsor_puzzle(
    bench: Workbench, typed: TypedSponsor, actor: Actor, note: str = "", reason: str = ""
) -> tuple[Slot, str]:
    """The slot, and what changed. A day with no puzzle gets a draft, and a published one a correction."""
    earlier = present_sponsor(bench)
    sponsor = typed.in_place_of(earlier)
    if sponsor == earlier:
        has = f"is sponsored by {sponsor} already" if sponsor else "has no sponsor"
        raise review.RefusedError(f"{bench.key} {has}, so there is nothing to save")
    change = _board_for(bench)
    content: Checked = bench.result(change).sponsored_by(sponsor)
    bench.require_no_ban(content)
    bench.rework.require_allowed(plain_text(note, "note"), "note")
    told = sponsor_change(earlier, sponsor)
    details = ". ".join(filter(None, (plain_text(reason, "reason"), told)))[:LONGEST_TEXT]
    with bench.pipeline.store.writing() as session:
        [slot] = claim_all(bench.pipeline, session, {bench.key: bench.seen})
        review.require_not_withdrawn(session, slot)
        if (slot.state in UNFILLED) != bool(change):
            raise review.ChangedError(f"{slot.key} is {slot.state} now: look at it again")
        if slot.published_at is None:
            was_approved = slot.state is State.APPROVED
            add_draft(session, slot, content, actor, "sponsored" if sponsor else "sponsor removed", details)
            if was_approved:
                review.approve(session, slot, actor, f"as revision {bench.seen}")
            slot.attempt = max(slot.attempt, change.attempt or 0)
        elif note.strip():
            review.correct(session, slot, content, actor, note, details=details)
            publish(session, slot, actor)
        else:
            raise InputError(f"{slot.key} has been published, so a change needs a note for players")
    return slot, told


def _board_for(bench: Workbench) -> Change:
    if bench.slot.state not in UNFILLED:
        return Change()
    if bench.key.date < bench.pipeline.today(bench.key.language):
        raise review.RefusedError(f"{bench.key} is past, and has no puzzle: check the date")
    require_scheduled(bench.pipeline, bench.key)
    return next(bench.alternatives())
