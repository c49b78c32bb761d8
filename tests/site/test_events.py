"""What a page tells its publisher: events for their scripts, and counts for their collector."""

import json

import pytest
from playwright.sync_api import expect
from pydantic import ValidationError

from puzzles.rendering.site import Site
from puzzles.rendering.site_settings import SiteSettings
from tests.site.hosting import POLICY, Host, render
from tests.site.playing import Mouse, outcome, result, win
from tests.site.test_docs import SITE
from tests.site.test_look import overriding
from tests.site.test_play import easy, small_strands

NAMES = ["start", "progress", "hint", "share", "complete"]
PUZZLE = {"language": "en", "date": "2027-01-04", "revision": 1}


@pytest.fixture
def collector():
    with Host() as server:
        yield server


@pytest.fixture
def counted(host, collector, tab):
    """Opens a puzzle on a site that has a collector, under the policy that the docs give."""

    def start_playing(document, script=""):
        host.policy = f"{POLICY} http://127.0.0.1:{collector.server_port}"
        host.publish(Site(SiteSettings(collect_url=collector.url)), [document])
        page = tab()
        page.context.add_cookies([{"name": "reader", "value": "7", "url": collector.url}])
        page.clock.install()
        page.add_init_script(script)
        page.goto(host.address(document))
        page.keyboard.press("Escape")
        return page

    return start_playing


def test_a_play_is_one_start_and_one_end_with_its_words_and_nothing_of_the_player(counted, collector):
    page = counted(small_strands())
    expect(page.locator(".footer")).to_contain_text("We count plays")
    assert collector.posts == []
    jack = [[0, column] for column in range(4)]
    with page.expect_response("**/v1/plays"):
        for path in jack, jack[::-1], jack[::-1], jack[:2]:
            Mouse(page).trace(path)
    page.reload()
    page.clock.fast_forward("01:30")
    with page.expect_response("**/v1/plays"):
        win(Mouse(page), small_strands())
    page.reload()
    begun, ended = (json.loads(body) for _, _, body in collector.posts)
    assert begun == PUZZLE | {"series": "strands", "event": "start"}
    assert ended.pop("seconds") >= 90
    words = {"found": ["NOON", "STARS", "JACKALOPE", "JACK"], "refused": ["KCAJ"]}
    assert ended == begun | {"event": "end", "outcome": "won", "hints": 0} | words
    for path, headers, _ in collector.posts:
        assert path == f"{collector.prefix}v1/plays"
        assert not {"cookie", "referer"} & {name.lower() for name in headers}


def test_practice_is_not_counted(counted, collector):
    page = counted(easy("hex"))
    for _ in "real", "practice":
        win(Mouse(page), easy("hex"))
        result(page)
        page.keyboard.press("Escape")
        page.click("[data-part=again]")
    assert sorted(json.loads(body)["event"] for _, _, body in collector.posts) == ["end", "start"]


def test_nothing_is_sent_under_global_privacy_control(counted):
    page, sent = counted(small_strands(), "Navigator.prototype.globalPrivacyControl = true"), []
    page.on("request", lambda request: request.method == "POST" and sent.append(request.url))
    win(Mouse(page), small_strands())
    result(page)
    assert sent == []


def test_a_game_plays_when_the_collector_is_down(counted):
    page = counted(small_strands())
    page.route("**/v1/plays", lambda route: route.abort())
    with page.expect_event("requestfailed"):
        win(Mouse(page), small_strands())
    expect(result(page)).to_contain_text("Well done!")


def test_without_a_collector_a_page_has_no_code_to_send_with_and_says_so(site):
    page = site.puzzle(easy("hex"))[1].body
    assert b"beacons" not in page
    assert b"nowhere else" in page


def test_a_publishers_own_privacy_line_gives_way_only_to_the_collectors(tmp_path):
    files = {"assets/custom.js": "", "strings/en/site.toml": 'privacy = "See our policy."'}
    assert b"See our policy." in overriding(tmp_path, files).puzzle(easy("hex"))[1].body
    counting = Site(SiteSettings(templates=tmp_path, collect_url="https://plays.example"))
    assert b"We count plays" in counting.puzzle(easy("hex"))[1].body


@pytest.mark.parametrize(
    "address", ["plays.example", "javascript:alert(1)", 'https://a.example/"', "https://a/?b"]
)
def test_a_collector_needs_a_plain_web_address(address):
    with pytest.raises(ValidationError, match="not the collector's address"):
        SiteSettings(collect_url=address)


@pytest.mark.parametrize(
    ("number", "queue"), [(0, "plausible.q"), pytest.param(1, "dataLayer", marks=pytest.mark.soak)]
)
def test_the_documented_custom_scripts_hear_every_event(tmp_path, host, tab, number, queue):
    script = SITE.split("```js\n")[number + 1].split("```")[0]
    assert len(script.splitlines()) == 5
    document = easy("wordsearch")
    host.policy = None
    host.publish(overriding(tmp_path, {"assets/custom.js": script}), [document])
    page = tab()
    page.route("https://**", lambda route: route.abort())
    page.clock.install()
    page.goto(host.address(document))
    page.keyboard.press("Escape")
    assert "nowhere else" not in page.inner_text(".footer")
    page.click("[data-part=hint]")
    win(Mouse(page), document)
    result(page)
    page.click("#share")
    heard = page.evaluate(f"JSON.stringify({queue}.map(call => [...call]))")
    assert [name for name in NAMES if f'"puzzle_{name}"' in heard] == NAMES
    assert '"game":"wordsearch"' in heard


def test_an_embed_raises_every_event_and_takes_its_articles_address_and_theme(site, host, tab):
    document = easy("wordsearch")
    host.files = dict(render(site, [document]))
    source = (
        f"{host.url}en/wordsearch/index.html?embed&theme=light&share=https%3A%2F%2Fbugle.example%2Fa%3Fb%3D1"
    )
    article = f"""<!doctype html><iframe data-puzzle src="{source}" width="340" height="900"></iframe>
        <script src="{host.url}embed.js"></script>
        <script>heard = [];
        for (const name of {NAMES}) addEventListener('puzzle:' + name, e => heard.push(e.detail))
        </script>"""
    with Host(policy=None) as newspaper:
        newspaper.files["article.html"] = article.encode()
        page = tab(color_scheme="dark")
        page.goto(f"{newspaper.url}article.html")
        frame = page.frame_locator("iframe")
        frame.locator("[data-part=hint]").click()
        expect(frame.locator("body")).to_have_css("background-color", "rgb(251, 249, 244)")
        expect(frame.locator("body")).to_have_css("--ink-flow", ".5")
        for entry in document.puzzle["words"]:
            for row, column in entry["path"][0], entry["path"][-1]:
                frame.locator(f'[data-cell="{row},{column}"]').dispatch_event("click")
        frame.locator("#share").click()
        page.wait_for_function("() => heard.at(-1).type === 'puzzle:share'")
        heard = page.evaluate("heard")
        assert outcome(page.frames[1]) == "won"
    total = len(document.puzzle["words"])
    names = [event["type"].removeprefix("puzzle:") for event in heard]
    assert names == ["start", "hint", *["progress"] * (total + 1), "complete", "share"]
    about = PUZZLE | {"game": "wordsearch", "series": "wordsearch", "number": None}
    assert heard[-3] == about | {"type": "puzzle:progress", "done": total, "total": total, "practice": False}
    assert heard[-1]["share"].endswith("\nhttps://bugle.example/a?b=1")


def test_a_custom_script_is_kept_from_the_page_whose_address_holds_streaks(tmp_path):
    files = dict(render(overriding(tmp_path, {"assets/custom.js": ""}), [easy("hex")]))
    assert b"assets/custom." in files["en/index.html"]
    assert b"assets/custom." not in files["en/streaks.html"]
