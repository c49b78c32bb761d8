"""A loopback proxy in front of the tests' own S3 server, which fails when it is told to."""

import http.client
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

PATIENCE = 120
CODES = {500: "InternalError", 503: "SlowDown"}


class Proxy(ThreadingHTTPServer):
    request_queue_size = 64
    minds_missing_keys = False
    """Answer 404 to deleting a key a second time."""

    def __init__(self, upstream_port):
        super().__init__(("127.0.0.1", 0), Handler)
        self.upstream_port = upstream_port
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.reached, self.let_go, self._lock = threading.Event(), threading.Event(), threading.Lock()
        self.deleted = set()
        self.fail(None)

    def fail(self, how, on="", times=10**9, methods=("PUT",)):
        """Spoil uploads, or other requests, whose path has `on` in it.

        `how` is a status; "silence", which stores the file and never answers; or "hold", which waits
        for `let_go` before storing it.
        """
        self._how, self._on, self._times, self._methods = how, on, times, methods
        self.reached.clear()

    def fault_for(self, method, path):
        with self._lock:
            if self._how and self._times and method in self._methods and self._on in path:
                self._times -= 1
                self.reached.set()
                return self._how
        return None

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.let_go.set()
        self.shutdown()
        self.server_close()


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(ConnectionError):  # clients give up, and are killed
            super().handle()

    def relay(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        fault = self.server.fault_for(self.command, self.path)
        if fault in CODES:
            return self.answer(fault, [], f"<Error><Code>{CODES[fault]}</Code></Error>".encode())
        if self.command == "DELETE" and self.server.minds_missing_keys:
            if self.path in self.server.deleted:
                self.server.reached.set()
                return self.answer(404, [], b"<Error><Code>NoSuchKey</Code></Error>")
            self.server.deleted.add(self.path)
        if fault == "hold":
            self.server.let_go.wait(PATIENCE)
        upstream = http.client.HTTPConnection("127.0.0.1", self.server.upstream_port)
        headers = {name: value for name, value in self.headers.items() if name != "Expect"}
        upstream.request(self.command, self.path, body, headers)
        response = upstream.getresponse()
        content = response.read()
        upstream.close()
        if fault == "silence":
            self.server.let_go.wait(PATIENCE)
        return self.answer(response.status, response.getheaders(), content)

    do_GET = do_PUT = do_DELETE = relay

    def answer(self, status, headers, body):
        self.send_response_only(status)
        for name, value in headers:
            if name.lower() not in ("content-length", "transfer-encoding", "connection"):
                self.send_header(name, value)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)
