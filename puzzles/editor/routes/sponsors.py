"""The sponsor of one day's puzzle. A theme's is on the theme's form, which has the same fields."""

from typing import Annotated

from fastapi import Depends, HTTPException, Response
from starlette.datastructures import UploadFile

from puzzles.editor.access import desk_router, gate
from puzzles.editor.fields import Flag, Number, Seen, Text
from puzzles.editor.request import SLOT, CurrentRequest, Key
from puzzles.editor.routes.decisions import uploaded
from puzzles.editor.routes.undo import going_back
from puzzles.editor.wording import slot_url
from puzzles.editorial.changes import Change
from puzzles.errors import InputError
from puzzles.sponsors import LOGO_MEGABYTES, NONE, Sponsor, TypedSponsor
from puzzles.store.tables import WAITING
from puzzles.workbench.bench import Workbench
from puzzles.workbench.sponsoring import present_sponsor, sponsor_puzzle
from puzzles.workbench.undoing import Before

router = desk_router(SLOT)


async def _typed_sponsor(request: CurrentRequest) -> TypedSponsor:
    """A field that the form has and the editor emptied is taken away, and one that it lacks is kept."""
    form = request.http.state.form
    name, link = (
        str(form[field]).strip() or NONE if field in form else "" for field in ("sponsor", "sponsor_link")
    )
    file = form.get("sponsor_logo")
    logo = await file.read() if isinstance(file, UploadFile) else b""
    if isinstance(file, UploadFile) and file.filename and not logo:
        raise InputError("the logo's file is empty")
    if name == NONE and (logo or link not in ("", NONE)):
        raise InputError("a sponsor needs a name. To have none, empty the link too")
    return TypedSponsor(name, link, logo or (NONE if form.get("no_logo") else b""))


SponsorFields = Annotated[TypedSponsor, Depends(_typed_sponsor)]


def logo_of(sponsor: Sponsor | None) -> Response:
    if sponsor is None or not sponsor.logo:
        raise HTTPException(404, "there is no sponsor's logo here")
    return Response(sponsor.png, media_type="image/png")


@router.get("/sponsor")
@gate("editor")
def sponsor_form(request: CurrentRequest, key: Key) -> Response:
    bench = Workbench(request.pipeline, key)
    return request.page("sponsor.html", bench=bench, sponsor=present_sponsor(bench))


@router.get("/sponsor.png")
def logo(request: CurrentRequest, key: Key, revision: Number = None, change: str = "") -> Response:
    return logo_of(Workbench(request.pipeline, key, revision).result(Change.read(change)).sponsor)


@router.post("/sponsor")
@gate(megabytes=LOGO_MEGABYTES)
def save_sponsor(
    request: CurrentRequest,
    key: Key,
    revision: Seen,
    typed: SponsorFields,
    note: Text = "",
    remove: Flag = False,
) -> Response:
    bench = Workbench(request.pipeline, key, revision)
    slot, told = sponsor_puzzle(bench, TypedSponsor(NONE) if remove else typed, request.actor, note)
    if slot.published_at:
        return uploaded(request, key, f"{told}. Corrected {key}")
    before = Before.of(bench.slot)
    undo = going_back((slot, before)) if before.state in WAITING else None
    return request.done(slot_url(key), f"{told}. Saved {key} as revision {slot.revision}, {slot.state}", undo)
