"""A published site on a static server that behaves like S3 behind a strict Content-Security-Policy."""

import datetime as dt
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from puzzles.buckets.files import cache_control, content_type
from puzzles.games.registry import GAME_IDS, in_order
from puzzles.rendering.indexes import RECENT_DAYS, Edition, Listing

POLICY = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'"
NOON = dt.datetime(2027, 1, 4, 12, tzinfo=dt.UTC)


def listing(document, published_at=NOON):
    return Listing(
        document.date, document.series, document.revision, document.difficulty, published_at, document.number
    )


def render(site, documents):
    """Every file of a site that has these puzzles, in upload order."""
    documents = sorted(documents, key=lambda each: (each.date, GAME_IDS.index(each.game)))
    games = [game for game in GAME_IDS if any(each.game == game for each in documents)]
    files = site.assets(games) + [file for document in documents for file in site.puzzle(document)]
    editions = []
    for language in dict.fromkeys(each.language for each in documents):
        listings = [listing(each) for each in documents if each.language == language]
        months = sorted({each.date.replace(day=1) for each in listings})
        for month in months:
            files += site.month(language, month, [x for x in listings if x.date.replace(day=1) == month])
        recent = [each for each in listings if (listings[-1].date - each.date).days < RECENT_DAYS]
        editions.append(
            Edition(language, in_order([*games, *(each.game for each in recent)]), months, recent)
        )
        files += site.edition(editions[-1])
    return files + site.root(editions)


class Host(ThreadingHTTPServer):
    """Serves `files` under a prefix, with no directory indexes, and 403 for what is missing."""

    prefix = "/news/puzzles/"
    daemon_threads = True
    request_queue_size = 64

    def __init__(self, policy=POLICY):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.policy = policy
        self.files = {}
        self.posts = []
        self.url = f"http://127.0.0.1:{self.server_port}{self.prefix}"
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def publish(self, site, documents):
        self.files = dict(render(site, documents))

    def address(self, document, page="index.html"):
        return f"{self.url}{document.language}/{document.date}/{document.series}/{page}"

    def handle_error(self, request, client_address):
        """A page that is closed drops its connections."""


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        key = urlsplit(self.path).path.removeprefix(self.server.prefix)
        body = self.server.files.get(key)
        self.send_response(403 if body is None else 200)
        self.send_header("Content-Type", content_type(key))
        self.send_header("Content-Length", str(len(body or b"")))
        self.send_header("Cache-Control", "no-store" if body is None else cache_control(key))
        if self.server.policy:
            self.send_header("Content-Security-Policy", self.server.policy)
        self.end_headers()
        self.wfile.write(body or b"")

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.posts.append((self.path, dict(self.headers), body))
        self.send_response(204)
        self.end_headers()

    def log_message(self, *_):
        pass
