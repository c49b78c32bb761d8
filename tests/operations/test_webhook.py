"""What each service is sent. Apprise's requests go to a server on loopback, whatever host they name."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import urlsplit

import httpx
import pytest
from requests.adapters import HTTPAdapter

from puzzles.monitoring.webhook import LONGEST_MESSAGE, post
from puzzles.notifiers import is_apprise_address
from puzzles.settings import Settings

TOKEN = "private-token-" + "x" * 50
DISCORD = f"https://discord.com/api/webhooks/123456789012345678/{TOKEN}"
WORKFLOW = f"/workflows/0123abcd/triggers/manual/paths/invoke?api-version=1&sp=%2Frun&sv=1.0&sig={TOKEN}"
TEAMS = f"https://prod-1.westeurope.logic.azure.com:443{WORKFLOW}"
NEWER_TEAMS = f"https://default0123abcd.5d.environment.api.powerplatform.com:443/powerautomate/automations/direct{WORKFLOW}"
MANY = ["Daily Puzzles:", *(f"Trouble {number}: " + "<&>_" * 200 for number in range(60))]


class Recorder(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.bodies.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        self.send_response(self.server.status)
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def service(monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Recorder) as server:
        server.url, send = f"http://127.0.0.1:{server.server_port}/", HTTPAdapter.send
        server.status, server.bodies, server.asked = 200, [], []

        def to_loopback(adapter, request, **options):
            server.asked.append(request.url)
            request.url = server.url
            return send(adapter, request, **options | {"proxies": {}})

        def only_loopback(url, **options):
            assert url.startswith(server.url), "it was taken for a plain webhook"
            return plain_post(url, **options)

        plain_post = httpx.post
        monkeypatch.setattr("httpx.post", only_loopback)
        monkeypatch.setattr(HTTPAdapter, "send", to_loopback)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def test_a_plain_webhook_gets_slacks_form_within_its_length(service):
    assert post(service.url, ["Daily Puzzles:", "Gap: hex"])
    assert post(service.url, MANY)
    short, long = service.bodies
    assert short == {"text": "Daily Puzzles:\nGap: hex", "mrkdwn": False, "unfurl_links": False}
    assert len(long["text"]) <= LONGEST_MESSAGE
    assert long["text"].endswith(f"And {len(MANY) - long['text'].count(chr(10))} more: see `puzzles status`")


@pytest.mark.parametrize("url", [DISCORD, DISCORD.replace("discord.com/api", "ptb.discord.com/api/v10")])
def test_discord_gets_one_message_that_fits_and_mentions_nobody(service, url):
    assert post(url, ["@everyone:", "Gap: hex <@123> [here](https://example.com)"])
    assert post(url, MANY)
    short, long = (body["content"] for body in service.bodies)
    assert service.asked == [DISCORD] * 2
    assert "Gap: hex" in short
    assert not any(sign in short for sign in ("@everyone", "<@123>", "]("))
    assert len(long) <= 2_000
    assert "Trouble 0" in long
    assert "more: see" in long


@pytest.mark.parametrize("url", [TEAMS, NEWER_TEAMS])
def test_teams_gets_a_card(service, url):
    assert post(url, ["Daily Puzzles:", "Gap: hex <at>boss</at>"])
    (message,), asked = service.bodies, urlsplit(*service.asked)
    assert (asked.hostname, asked.path) == (urlsplit(url).hostname, urlsplit(url).path)
    assert f"sig={TOKEN}" in asked.query
    card = message["attachments"][0]["content"]
    assert "Gap: hex" in card["body"][-1]["text"]
    assert "entities" not in card["msteams"]


def test_an_apprise_address_is_a_setting_and_a_refusal_is_logged_without_it(service, caplog):
    url = Settings(
        webhook_url=f"json://127.0.0.1:{service.server_port}/{TOKEN}"
    ).webhook_url.get_secret_value()
    assert post(url, ["Daily Puzzles:", "Gap: hex"])
    assert service.bodies[0]["message"].split() == ["Daily", "Puzzles:", "Gap:", "hex"]
    service.status = 500
    assert not post(url, ["Daily Puzzles:", "Gap: hex"])
    assert "The webhook took no alert" in caplog.text
    assert "private" not in caplog.text


@pytest.mark.parametrize("url", [f"{DISCORD}/slack", "https://hooks.slack.com/services/T/B/x", "nosuch://x"])
def test_what_takes_slacks_form_or_is_unknown_is_not_for_apprise(url):
    assert not is_apprise_address(url)
