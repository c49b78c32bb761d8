"""Serve the app from a thread, for as long as a block lasts."""

import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import uvicorn

from puzzles.accounts.sign_in import offer_first_link
from puzzles.editor.app import create_app
from puzzles.errors import InputError, OutageError
from puzzles.pipeline.context import Pipeline

EVERYWHERE = {"0.0.0.0": "127.0.0.1", "::": "::1", "": "127.0.0.1"}


class Served(NamedTuple):
    url: str
    first_link: str | None
    """Creates the admin, while there is none."""

    def __str__(self) -> str:
        invitation = f"\nThere is no admin yet. This link creates one, and works once:\n{self.first_link}"
        return self.url + (invitation if self.first_link else "")


@contextmanager
def serve_editor(site: Pipeline, host: str, port: int, flag: str = "--port") -> Iterator[Served]:
    with Pipeline(site.settings, site.clock) as pipeline, _listen(host, port, flag) as listener:
        app = create_app(pipeline)
        with pipeline.store.writing() as session:
            key = offer_first_link(session)
        # No access log: addresses hold drafts' words and the first admin's key.
        config = uvicorn.Config(
            app,
            log_config=None,
            access_log=False,
            server_header=False,
            ws="none",
            timeout_graceful_shutdown=5,
        )
        server = uvicorn.Server(config)
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        shown = EVERYWHERE.get(host, host)
        url = f"http://{f'[{shown}]' if ':' in shown else shown}:{listener.getsockname()[1]}/"
        thread.start()
        try:
            while not server.started:
                if not thread.is_alive():
                    raise OutageError("the editors' app did not start: see the lines above")
                time.sleep(0.01)
            yield Served(url, key and f"{url}sign-in/first?key={key}")
        finally:
            server.should_exit = True
            app.state.desk.background.stop()
            thread.join(10)


def _listen(host: str, port: int, flag: str) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except (OSError, OverflowError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(
            f"cannot serve the editor on {host}:{port} ({cause}): choose another {flag}"
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
