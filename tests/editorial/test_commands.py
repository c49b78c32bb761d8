import io
import re
import signal
import subprocess

import httpx
import pytest

from puzzles.accounts.people import find_account
from puzzles.accounts.sign_in import WrongPasswordError, sign_in, signed_in
from puzzles.cli import run
from puzzles.errors import InputError
from puzzles.pipeline.runs import run_nightly
from puzzles.workbench.bench import Workbench
from tests.sites import command, day, key, slot_at

PASSWORD = "a long enough password"


@pytest.fixture
def site(new_site, monkeypatch, tmp_path):
    site = new_site()
    monkeypatch.chdir(tmp_path)
    for name, value in {"HOME": site.settings.home, "LANGUAGES": "en", "GAMES": "strands"}.items():
        monkeypatch.setenv(f"PUZZLES_{name}", str(value))
    return site


@pytest.fixture
def puzzles(site, monkeypatch, capsys):
    def call(*arguments, stdin=PASSWORD + "\n"):
        monkeypatch.setattr("sys.stdin", io.StringIO(stdin))
        return run(arguments), "".join(capsys.readouterr())

    return call


def test_an_account_is_added_changed_and_removed_which_signs_it_out(site, puzzles):
    assert puzzles("user", "add", "Desk", "--role", "editor", "--lang", "en,sv")[0] == 0
    assert re.search(r"Desk +editor +en,sv", puzzles("user", "list")[1])
    with site.store.reading() as session:
        assert find_account(session, "desk").password_hash.startswith("$argon2id$")
    puzzles("user", "password", "desk", stdin="another long password\n")
    with pytest.raises(WrongPasswordError):
        sign_in(site.store, "desk", PASSWORD, "here", site.clock())
    token = sign_in(site.store, "desk", "another long password", "here", site.clock())

    def person():
        with site.store.reading() as session:
            return signed_in(session, token, site.clock())

    puzzles("user", "set", "desk", "--role", "viewer")
    assert (person().role, person().languages) == ("viewer", ())
    puzzles("user", "remove", "desk")
    puzzles("user", "add", "desk", "--role", "admin")
    assert person() is None


@pytest.mark.parametrize(
    ("arguments", "stdin", "cause"),
    [
        ("add desk --role editor", PASSWORD, "named languages"),
        ("add desk --role admin --lang en", PASSWORD, "every language"),
        ("add desk --role editor --lang xx", PASSWORD, "unknown language"),
        ("add desk --role admin", "short", "10 to 1,024 characters"),
        ("add Policy --role admin", PASSWORD, "cannot be a person's name"),
        ("remove nobody", "", "unknown account"),
    ],
)
def test_a_bad_account_is_refused_in_one_line(puzzles, arguments, stdin, cause):
    status, said = puzzles("user", *arguments.split(), stdin=stdin)
    assert (status, cause in said, said.count("\n")) == (2, True, 1)


def test_a_ban_lists_the_puzzles_then_replaces_them_and_is_lifted(site, puzzles):
    run_nightly(site)
    out, waiting = (Workbench(site, key(offset)).current.puzzle["words"][0]["word"] for offset in (0, 1))
    assert re.search(
        rf"{day(0)} +strands +published +{out} is an answer", puzzles("ban", out, "--lang", "en")[1]
    )
    assert "--replace" in puzzles("ban", waiting, "--lang", "en", "--until", "2999-01-01")[1]
    assert slot_at(site, key(1)).revision == 1
    assert "Replaced" in puzzles("bans", "--lang", "en", "--replace")[1]
    assert slot_at(site, key(1)).revision == 2
    puzzles("unban", out, "--lang", "en")
    assert site.newsroom("en").banned(day(1)) == {waiting}
    assert puzzles("ban", "flood", "--lang", "en", "--until", "2001-01-01")[0] == 2


def test_a_word_is_ruled_on_and_the_ruling_forgotten(site, puzzles):
    puzzles("word", "bonus", "house", "--lang", "en")
    assert not site.newsroom("en").vocabulary(day(0)).features("HOUSE")
    puzzles("word", "forget", "house", "--lang", "en")
    assert site.newsroom("en").vocabulary(day(0)).features("HOUSE")


def test_the_editor_starts_on_loopback_prints_the_first_link_and_stops(site):
    with subprocess.Popen(command("editor", "--port", 0), stdout=subprocess.PIPE, text=True) as editor:
        try:
            address, _, link = (editor.stdout.readline().strip() for _ in range(3))
            assert address.startswith("Editor: http://127.0.0.1:")
            assert "Create the admin" in httpx.get(link, timeout=30).text
        finally:
            editor.send_signal(signal.SIGTERM)
        assert editor.wait(30) == 0


def test_a_family_is_previewed_trimmed_and_not_cut_short_unasked(site, puzzles):
    def ends():
        return {rule.word: rule.until for rule in site.newsroom("en").rules}

    ban = "ban", "burn", "--lang", "en", "--forms"
    assert "BURNING" in puzzles(*ban, "--dry-run")[1]
    assert ends() == {}
    assert puzzles(*ban, "--without", "ember")[0] == 2
    puzzles(*ban, "--also", "burnout", "--without", "burns")
    assert {"BURNING", "BURNOUT", "BURNS"} - ends().keys() == {"BURNS"}
    assert "add --shorten" in puzzles(*ban, "--until", "2099-01-01")[1]
    assert ends()["BURN"] is None
    puzzles(*ban, "--until", "2099-01-01", "--shorten")
    assert str(ends()["BURN"]) == "2099-01-01"


def test_a_disabled_account_cannot_sign_in_until_it_is_enabled(site, puzzles):
    puzzles("user", "add", "desk", "--role", "admin")
    puzzles("user", "add", "night", "--role", "editor", "--lang", "en")
    token = sign_in(site.store, "night", PASSWORD, "here", site.clock())
    assert puzzles("user", "disable", "night")[0] == 0
    with site.store.reading() as session:
        assert signed_in(session, token, site.clock()) is None
    with pytest.raises(InputError):
        sign_in(site.store, "night", PASSWORD, "here", site.clock())
    puzzles("user", "enable", "night")
    assert sign_in(site.store, "night", PASSWORD, "here", site.clock())


def test_approving_todays_puzzle_puts_it_out_at_once(site, puzzles, monkeypatch):
    for name, value in {"REVIEW": "required", "DAYS_AHEAD": "0"}.items():
        monkeypatch.setenv(f"PUZZLES_{name}", value)
    assert puzzles("nightly")[0] == 1
    assert site.bucket.get("v1/en/latest.json") is None
    assert puzzles("approve", "strands", "--lang", "en", "--date", "today")[0] == 0
    assert b"strands" in site.bucket.get("v1/en/latest.json")


def pin(puzzles, theme, date=None, *flags, game="strands"):
    return puzzles("pin", game, theme, "--lang=en", f"--date={date or day(4000)}", *flags)


def test_a_pin_makes_the_days_puzzle_and_replaces_a_decision_only_when_asked(site, puzzles):
    status, told = pin(puzzles, "storybook-heroes", None, "--approve", "--reason", "Book week")
    assert (status, "as revision 1, approved" in told) == (0, True), told
    status, told = pin(puzzles, "seas-and-oceans")
    assert (status, "is pinned to storybook-heroes: add --replace" in told) == (2, True), told
    assert pin(puzzles, "seas-and-oceans", None, "--replace", "--revision=7")[0] == 2
    assert pin(puzzles, "seas-and-oceans", None, "--replace")[0] == 0
    slot = slot_at(site, key(4000))
    assert (slot.theme_id, slot.pinned, slot.revision, slot.state) == ("seas-and-oceans", True, 2, "draft")
    assert "Book week" in puzzles("show", "strands", "--lang=en", f"--date={day(4000)}")[1]


def test_a_pin_that_cannot_work_says_why_and_stores_nothing(site, puzzles, tmp_path):
    (tmp_path / "puzzles.toml").write_text(
        f'[series.weekly]\ngame = "strands"\ndays = ["{day(4001):%a}"]\n'.lower()
    )
    for (status, told), cause in [
        (pin(puzzles, "no-such-theme"), "there is no theme"),
        (pin(puzzles, ""), "choose a theme"),
        (pin(puzzles, "seas-and-oceans", "2020-01-01"), "is past or published"),
        (pin(puzzles, "seas-and-oceans", game="wordsearch"), "does not publish wordsearch in en"),
        (pin(puzzles, "seas-and-oceans", game="weekly"), "does not run on"),
    ]:
        assert (status, cause in told) == (2, True), told
    assert slot_at(site, key(4000)) is None
