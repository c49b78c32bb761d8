"""What the commands and the desk say of several sites."""

import json
import re
from urllib.request import urlopen

import pytest

from puzzles.cli.serving import _sites
from puzzles.monitoring.public_site import Monitor
from puzzles.pipeline.runs import run_nightly
from puzzles.pipeline.summary import RunFailedError
from tests.editor.desks import OpenDesk, faults
from tests.publications.papers import GROUP, papers, shown
from tests.sites import day

SETTINGS = """
languages = ["en"]
games = ["hex"]
days_ahead = 1
difficulty = "easy"
workers = 1
game.hex.candidates = 1
series.kids.game = "hex"
publications.bugle = { publish_url = "bugle", standby_url = "bugle-spare", series = ["hex"] }
publications.herald = { publish_url = "herald", standby_url = "herald-spare" }
"""


def test_the_commands_say_which_site_is_behind(puzzles, tmp_path, remembering):
    (tmp_path / "puzzles.toml").write_text(SETTINGS)
    status, out, _ = puzzles("nightly")
    assert (status, "The site of herald is in herald." in out, "hex, kids in en." in out) == (0, True, True)
    assert sorted(line.split(":")[0] for line in puzzles("standby").out.splitlines()) == ["bugle", "herald"]

    (tmp_path / "bugle").rename(tmp_path / "unmounted")
    assert puzzles("withdraw kids --lang en --date today").status == 0, "bugle does not carry it"
    status, out, err = puzzles("withdraw hex --lang en --date today")
    assert (status, "stays on bugle until" in out, "bugle is behind by 1 change" in err) == (1, True, True)
    assert list(tmp_path.glob("herald/v1/en/*/*.json")) == []
    assert "behind by 1" in puzzles("status").out
    assert [each["behind"] for each in json.loads(puzzles("status --json").out)["publications"]] == [
        True,
        False,
    ]
    assert puzzles("release --dry-run").out == "Upload 1 earlier change to bugle.\n"
    assert puzzles("verify --publication herald")[:2] == (0, "herald: The bucket matches the database.\n")
    assert "bugle: not uploaded: hex en" in puzzles("verify").out
    (tmp_path / "bugle-spare/standby.json").unlink()
    status, out, err = puzzles("standby")
    assert (status, out.startswith("herald: "), "bugle: the standby has no" in err) == (1, True, True)

    (tmp_path / "unmounted").rename(tmp_path / "bugle")
    (tmp_path / "herald/404.html").unlink()
    assert puzzles("verify --repair").status == 0
    assert list(tmp_path.glob("bugle/v1/en/*/*.json")) == []


def test_each_site_is_served_on_its_own_port_and_monitored_for_its_own_series(group):
    run_nightly(site := group())

    def look(url, *publication):
        return Monitor(url, site.settings, site.clock(), 20, *publication).problems()

    with _sites(site, site.settings.every_publication, "127.0.0.1", 0, ()) as addresses:
        bugle, herald = (address.split()[0] for address in addresses)
        with urlopen(herald) as page:
            assert b"The Herald" in page.read()
        assert look(bugle, "bugle") == look(herald, "herald") == look(herald) == []
        assert look(herald, "bugle") == [f"missing: v1/en/{day(0)}/tough.json (the site answered 404)"]


@pytest.fixture
def desk(tmp_path, remembering, request):
    publications = papers(tmp_path, herald={"series": ["hex"]})
    settings = GROUP | {"publications": publications, "review": "required"}
    with OpenDesk(tmp_path / "home", lambda: request.getfixturevalue("browser"), False, **settings) as desk:
        with pytest.raises(RunFailedError, match="Gap"):
            run_nightly(desk.site)
        yield desk


def test_the_desk_tells_where_a_decision_has_arrived(desk, tmp_path):
    client = desk.client()

    def post(series, action):
        answer = client.post(f"/slots/en/{series}/{day(0)}/{action}", data={"revision": 1}).json()
        return answer["message"].partition(" Jan")[2], answer["warned"]

    assert post("hex", "approve") == (". It is on bugle and herald now.", False)
    assert post("kids", "approve") == (
        ", but it is not on any site yet: no publication carries this series.",
        True,
    )
    (tmp_path / "herald").rename(tmp_path / "unmounted")
    assert post("tough", "approve") == (". It is on bugle now.", False)
    message, warned = post("hex", "withdraw")
    assert warned
    assert re.search(r"herald is behind by 1 change: .* missing or empty.* It has reached bugle", message)
    (tmp_path / "unmounted").rename(tmp_path / "herald")
    assert (shown(desk.site, "bugle"), shown(desk.site, "herald")) == ({"tough 0 r1"}, {"hex 0 r1"})

    for name, look in ("", "The Bugle"), ("herald", "The Herald"):
        assert look in client.get(f"/slots/en/hex/{day(1)}/play?publication={name}").text
    assert f"https://bugle.example/en/{day(0)}/tough/" in client.get(f"/slots/en/tough/{day(0)}").text
    page = desk.page(f"/slots/en/hex/{day(0)}")
    assert "herald does not have this change yet" in page.get_by_label("Publications").inner_text()
    assert faults(page) == []
    page.goto("/runs")
    assert "Behind by 1" in page.inner_text("main")
    assert faults(page) == []
