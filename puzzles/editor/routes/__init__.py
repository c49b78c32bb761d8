"""One router to a file. Make each with `access.desk_router`, and list it here."""

from puzzles.editor.routes import (
    bans,
    calendar,
    decisions,
    edits,
    files,
    occasions,
    own_words,
    people,
    plays,
    public,
    queue,
    runs,
    slots,
    sponsors,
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
        own_words,
        sponsors,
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
