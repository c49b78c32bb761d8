"""Every game, played to its end in Firefox and in WebKit."""

import time

import pytest

from puzzles.games.registry import GAME_IDS
from tests.samples import sample_document
from tests.site.playing import Mouse, middles, win
from tools.testbed.engines import ENGINES, open_window

pytestmark = pytest.mark.soak
DOWN, UP = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
GLANCE = {"type": "pause", "duration": 600}


class DrivenMouse(Mouse):
    def act(self, *actions):
        mouse = {"type": "pointer", "id": "mouse", "parameters": {"pointerType": "mouse"}, "actions": actions}
        self.page.send("actions", actions=[mouse])

    def trace(self, path):
        first, *rest = map(move_to, middles(self.page, path))
        self.act(first, DOWN, *rest, UP)

    def click(self, x, y):
        """Unhurried, or two clicks in one place would be a double click."""
        self.act(move_to((x, y)), GLANCE, DOWN, UP)


def move_to(point):
    return {"type": "pointerMove", "x": round(point[0]), "y": round(point[1]), "duration": 0}


def wait_for(window, selector):
    """The text of what the selector finds."""
    for _ in range(200):
        if found := window.evaluate(
            "s => [...document.querySelectorAll(s)].map(x => x.textContent)", selector
        ):
            return found[0]
        time.sleep(0.1)
    raise AssertionError(f"{selector} never appears")


@pytest.fixture(scope="module", params=ENGINES)
def window(request):
    with open_window(request.param) as window:
        print(request.param, window.version)
        yield window


@pytest.mark.parametrize("game", GAME_IDS)
def test_a_game_is_won_and_stays_won(site, host, window, game):
    document = sample_document(game, "en", "easy")
    host.publish(site, [document])
    window.send("url", url=host.address(document) + "?theme=dark")
    wait_for(window, "#help[open]")
    wait_for(window, "#outdated[hidden]")
    assert window.evaluate("() => getComputedStyle(document.body).backgroundColor") == "rgb(22, 23, 27)"
    DrivenMouse(window).press("#help .primary")
    win(DrivenMouse(window), document)
    assert wait_for(window, "#result[open] h2") == "Well done!"
    assert wait_for(window, "#streak") == "1"
    window.send("refresh")
    wait_for(window, "#play[data-outcome=won]")
