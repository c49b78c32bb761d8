"""`up` and `serve`: the commands that keep running."""

import signal
import sys
import threading
import time
from collections.abc import Collection, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress

from puzzles.buckets.bucket import Bucket
from puzzles.buckets.server import SiteServer
from puzzles.cli.wiring import open_pipeline
from puzzles.errors import InputError, OutageError
from puzzles.monitoring.alerts import alert_without_database
from puzzles.pipeline.context import Pipeline
from puzzles.settings import Publication

PORTS_TRIED = 200


def up(
    *,
    host: str = "127.0.0.1",
    port: int = 8000,
    editor_host: str = "127.0.0.1",
    editor_port: int = 8001,
    prefect_port: int = 4200,
    collect_port: int | None = None,
    collect_proxies: int = 0,
) -> None:
    """Run a small site: Prefect with the schedules, the editor, the site and its count of plays.

    It starts with a nightly run, so that there is something to play. When a Prefect API is
    configured, it uses that one and starts no server. Ctrl-C stops it all.

    **Examples**

    ```
    puzzles up
    puzzles up --host 0.0.0.0 --port 8080 --prefect-port 4300
    ```

    Parameters
    ----------
    host
        The address that the site and the collector of plays listen on. Prefect stays on 127.0.0.1.
    port
        The site's port. Further publications get the free ports after it.
    editor_host
        The address that the editors' web app listens on.
    editor_port
        The editors' web app's port.
    prefect_port
        The Prefect server's port.
    collect_port
        The port of the collector of plays: 8002 by default.
    collect_proxies
        How many proxies stand in front of the collector, as for `puzzles collect --proxies`.
    """
    from flows import api, services
    from puzzles.editor.server import serve_editor

    with until_stopped() as running:
        pipeline = running.enter_context(open_pipeline())
        settings = pipeline.settings
        note = running.enter_context(api.claim_home(settings.home))
        _ = pipeline.store  # a wrong database address is named before anything starts
        taken = {editor_port, prefect_port, 8002 if collect_port is None else collect_port}
        sites = running.enter_context(_sites(pipeline, settings.every_publication, host, port, taken))
        editor = running.enter_context(serve_editor(pipeline, editor_host, editor_port, "--editor-port"))
        plays = running.enter_context(_collector(pipeline, host, collect_port, collect_proxies))
        children = []
        url = api.configured_api() or services.local_api(prefect_port)
        if url == services.local_api(prefect_port) and not (
            api.configured_api() and api.answers(f"{url}/health")
        ):
            print("Starting Prefect. The first start takes a minute or so.", file=sys.stderr)
            children.append(running.enter_context(services.prefect_server(settings.home, prefect_port)))
        children.append(running.enter_context(services.schedule_runner(settings, url)))
        services.start_first_run(children[-1], url)
        note.write_text(url)
        print(*(f"Site:    {site}" for site in sites), sep="\n")
        print(f"Prefect: {url.removesuffix('/api')}/\nLogs:    {settings.home / 'logs'}")
        unused = "" if settings.collect_urls else " (unused until [site] collect_url is set)"
        print(f"Plays:   {plays}{unused}\nEditor:  {editor}")
        print(f"A nightly run is under way, and the next is at {settings.nightly_at} {settings.timezone}.")
        print("Ready. Ctrl-C stops everything.", flush=True)
        alert_without_database(pipeline, "up", {})
        try:
            while True:
                time.sleep(1)
                for child in children:
                    child.check()
        except OutageError as error:  # no run will follow, so none can say it
            alert_without_database(pipeline, "up", {"stopped": f"`puzzles up` has stopped: {error}"})
            raise


def serve(*, host: str = "127.0.0.1", port: int = 8000, publication: str | None = None) -> None:
    """Serve the published site, to look at it. Ctrl-C stops it.

    **Examples**

    ```
    puzzles serve
    puzzles serve --port 8080
    puzzles serve --publication bugle
    ```

    Parameters
    ----------
    host
        The address to listen on.
    port
        The port to listen on. Further publications get the free ports after it.
    publication
        Only this publication's site.
    """
    with until_stopped() as running:
        pipeline = running.enter_context(open_pipeline())
        settings = pipeline.settings
        chosen = [settings.publication(publication)] if publication else settings.every_publication
        sites = running.enter_context(_sites(pipeline, chosen, host, port, taken={8001, 8002}))
        print(*(f"Site: {site}" for site in sites), sep="\n", flush=True)
        while True:
            time.sleep(60)


@contextmanager
def until_stopped() -> Iterator[ExitStack]:
    """Ctrl-C, `kill` and a closed terminal all end the block, and what it started stops in reverse order."""
    stops = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)

    def stop(*_: object) -> None:
        for number in stops:
            signal.signal(number, signal.SIG_IGN)  # a second one must not cut the stopping short
        raise KeyboardInterrupt

    for number in stops:
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            signal.signal(number, stop)
    with suppress(KeyboardInterrupt), ExitStack() as running:
        yield running
    print("Stopped.", file=sys.stderr)


def _collector(pipeline: Pipeline, host: str, port: int | None, proxies: int) -> AbstractContextManager[str]:
    from puzzles.plays.collector import PORT, listen, serve_collector

    if proxies < 0:
        raise InputError("give --collect-proxies a number from 0 up")
    try:
        listener = listen(host, PORT if port is None else port, "--collect-port")
    except InputError:
        if port is not None or pipeline.settings.collect_urls:
            raise
        listener = listen(host, 0)  # a site that counts no plays must not be stopped by a taken port
    return serve_collector(pipeline, listener, proxies=proxies)


@contextmanager
def _sites(
    pipeline: Pipeline, publications: Sequence[Publication], host: str, port: int, taken: Collection[int]
) -> Iterator[list[str]]:
    """Each on a port of its own, as a site's pages keep their progress by origin. Gives their addresses."""
    later = (port and number for number in range(port + 1, port + PORTS_TRIED) if number not in taken)
    with ExitStack() as serving:
        addresses: list[str] = []
        for each in publications:
            bucket = pipeline.bucket_of(each)
            server = _on_a_free_port(bucket, host, later) if addresses else SiteServer(bucket, host, port)
            serving.enter_context(server)
            threading.Thread(target=server.serve_forever, daemon=True).start()
            serving.callback(server.shutdown)
            addresses.append(f"{server.url} ({each.name})" if each.name else server.url)
        yield addresses


def _on_a_free_port(bucket: Bucket, host: str, ports: Iterator[int]) -> SiteServer:
    for port in ports:
        with suppress(InputError):
            return SiteServer(bucket, host, port)
    raise InputError("there are too few free ports for the publications' sites: choose another --port")
