"""One router to a file. Make each with `access.desk_router`, and list it here."""

from puzzles.editor.routes import (
    bans,
    calendar,
    decisions,
    edits,
    files,
    occasions,
    people,
    plays,
    public,
    queue,
    runs,
    slots,
    themes,
    undo,
    words,
)

ROUTERS = tuple(
    module.router
    for module in (
        public,
        calendar,
        queue,
        slots,
        decisions,
        undo,
        edits,
        themes,
        occasions,
        words,
        bans,
        files,
        plays,
        runs,
        people,
    )
)
