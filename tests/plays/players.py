"""Events as pages send them, and collectors to send them to."""

from contextlib import contextmanager
from itertools import product

import httpx

from puzzles.games.tracing import is_chain, spelled
from puzzles.plays.collector import listen, serve_collector
from puzzles.plays.figures import read_plays
from tests.sites import MONDAY


def start(**more):
    return {
        "language": "en",
        "date": str(MONDAY),
        "series": "strands",
        "revision": 1,
        "event": "start",
    } | more


def end(**more):
    usual = {"event": "end", "outcome": "won", "seconds": 60, "hints": 0, "found": [], "refused": []}
    return start(**usual | more)


@contextmanager
def collecting(site, **options):
    """Yields a function that sends an event and gives the status. The counts are stored at the end."""
    with (
        serve_collector(site, listen("127.0.0.1", 0), **options) as url,
        httpx.Client(verify=False) as client,
    ):

        def send(event=None, **request):
            return client.post(url, json=event, **request).status_code

        send.url, send.client = url, client
        yield send


def counted(site):
    with site.store.reading() as session:
        return list(read_plays(session))


def answers(puzzle):
    return [entry["word"] for entry in (puzzle["spangram"], *puzzle["words"])]


def nonsense(puzzle, length=4):
    """What can be traced rightwards and downwards on a strands board and is not accepted, with the paths."""
    grid, found = puzzle["grid"], {}
    cells = list(product(range(len(grid)), range(len(grid[0]))))
    for first, steps in product(cells, product([(0, 1), (1, 0), (1, 1)], repeat=length - 1)):
        path = [first]
        for down, right in steps:
            path.append((path[-1][0] + down, path[-1][1] + right))
        if path[-1] in cells and is_chain(path):
            found[spelled(grid, path)] = path
    return {word: path for word, path in found.items() if word not in (*puzzle["bonus"], *answers(puzzle))}
