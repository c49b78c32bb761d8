"""What the setting puts in the bucket, and takes out."""

import gzip
import re
import tomllib

import pytest

from puzzles.buckets.files import FOR_EVER, cache_control
from puzzles.editorial import words
from puzzles.folders import resource_folder
from puzzles.pipeline.runs import run_nightly, run_release
from puzzles.pipeline.summary import Summary
from puzzles.pipeline.upload import render_again
from puzzles.rendering import maker, maker_words
from puzzles.rendering.site import Site
from puzzles.rendering.site_settings import SiteSettings
from puzzles.rendering.strings import PLACEHOLDER
from puzzles.words.language import language_codes, load_language
from puzzles.words.vocabulary import load_vocabulary
from tests.samples import sample_document
from tests.site.hosting import render
from tests.sites import bucket_files


def makers(files):
    return {key: body for key, body in files.items() if re.search(r"(^|/)maker?/", key)}


def unpacked(body):
    word, found = "", []
    for mark, rest in re.findall("([a-z])([^a-z]+)", gzip.decompress(body).decode()):
        found.append(word := word[: ord(mark) - ord("a")] + rest)
    return found


def forget_word_lists():
    """As a new process would."""
    maker._word_files.cache_clear()
    maker_words.word_list.cache_clear()


def test_render_turns_the_maker_on_and_off(new_site, remembering):
    off = new_site()
    run_nightly(off)
    before = bucket_files(off)
    assert makers(before) == {}
    assert b"make/" not in before["en/index.html"]

    render_again(new_site(site={"maker": True}), Summary("render"))
    files = bucket_files(off)
    assert {f"en/make/{name}.html" for name in ("index", "strands", "wordsearch", "print")} < set(files)
    assert b'href="../en/make/index.html"' in files["en/index.html"]
    assert {key for key in before if files[key] != before[key]} == {"index.html", "en/index.html"}
    assert set(files) - set(before) == set(makers(files))

    render_again(off, Summary("render"))
    assert bucket_files(off) == before


def test_a_later_release_neither_builds_nor_uploads_the_word_list_and_bans_stay_private(
    new_site, remembering, monkeypatch
):
    site = new_site(site={"maker": True})
    run_nightly(site)
    before = makers(bucket_files(site))
    with site.store.writing() as session:
        words.ban(session, "en", [words.typed_word("en", "aardvark")], None, site.actor())
    forget_word_lists()
    monkeypatch.setattr(maker_words, "build_word_list", lambda *_: pytest.fail("it was built again"))
    put, written = type(site.bucket).put, {}
    monkeypatch.setattr(
        type(site.bucket), "put", lambda self, file: (written.update([file]), put(self, file))
    )
    site.clock.advance(days=1)
    run_release(site)
    assert "en/index.html" in written
    assert makers(written) == {}
    assert makers(bucket_files(site)) == before


def test_a_damaged_cache_is_built_again(tmp_path, monkeypatch):
    monkeypatch.setattr(maker_words, "cache_folder", lambda: tmp_path)
    monkeypatch.setattr(maker_words, "build_word_list", lambda _: gzip.compress(b"aWORD", mtime=0))
    read = maker_words.word_list.__wrapped__
    whole = read(load_language("en"))
    [path] = tmp_path.glob("maker/*")
    for damaged in b"", whole[:-6], b"\0" * len(whole):
        path.write_bytes(damaged)
        assert read(load_language("en")) == whole == path.read_bytes()


@pytest.mark.parametrize("code", language_codes())
def test_the_word_list_is_small_cached_and_credited_and_has_the_common_words(code):
    vocabulary = load_vocabulary(code)
    listed, _, licence = maker._word_files(vocabulary.language)
    assert len(listed.body) <= 500_000
    assert cache_control(listed.key) == FOR_EVER
    assert licence.key.rpartition("/")[0] == listed.key.rpartition("/")[0]
    for name in "LICENSE", "CREDITS.md":
        assert (vocabulary.language.folder / name).read_bytes() in licence.body
    found = set(unpacked(listed.body))
    common = vocabulary.lexicon.words(vocabulary.featured.nonzero()[0])
    assert {word for word in common if 4 <= len(word) <= 10} <= found
    assert not found & vocabulary.blocklist.blocked


def test_no_file_of_the_maker_has_a_banned_word_as_text(maker_host):
    for code, other in ("en", "sv"), ("sv", "en"):
        vocabulary = load_vocabulary(code)
        for key, body in makers(maker_host.files).items():
            if not key.endswith(".bin") and not re.search(rf"^{other}/|-{other}\.", key):
                found = set(re.findall(r"\w+", body.decode().upper()))
                assert not found & vocabulary.blocklist.banned, key
    [hashes] = [body for key, body in maker_host.files.items() if "blocklist-en" in key]
    assert set(re.findall(rb"[^\W\d]+", hashes)) == {b"banned", b"sensitive", b"beginnings"}


def test_a_publishers_own_game_page_from_before_the_maker_still_renders(tmp_path):
    page = (
        '{% extends "default/game.html" %}{% block footer %}<p>{{ t.date(document.date) }}</p>{% endblock %}'
    )
    (tmp_path / "game.html").write_text(page.replace("<p>", "<p>Our own "))
    files = dict(render(Site(SiteSettings(maker=True, templates=tmp_path)), [sample_document("strands")]))
    assert b"Our own " in files["en/make/strands.html"]


def test_a_publishers_own_script_never_sees_a_players_puzzle(tmp_path):
    (tmp_path / "assets").mkdir()
    (tmp_path / "assets/custom.js").write_text("track(location.href);")
    files = dict(render(Site(SiteSettings(maker=True, templates=tmp_path)), [sample_document("strands")]))
    assert b"assets/custom." in files["en/index.html"]
    assert [key for key, body in makers(files).items() if b"assets/custom." in body] == []


def strings(code):
    table = tomllib.loads((load_language(code).folder / "strings/maker.toml").read_text("utf-8"))
    return table.pop("script"), table


@pytest.mark.parametrize("code", language_codes())
def test_every_language_has_every_string_with_the_same_placeholders(code):
    def shapes(tables):
        return [{key: set(PLACEHOLDER.findall(str(text))) for key, text in table.items()} for table in tables]

    assert shapes(strings(code)) == shapes(strings("en"))
    assert not re.search(r"\b(strands|spangram)\b", str(strings(code)).lower())


def test_every_string_that_a_script_names_reaches_the_page():
    text = "".join(
        path.read_text("utf-8") for path in (resource_folder("templates") / "site/maker").glob("*.js")
    )
    named = set(re.findall(r'(?:\bt\(|say: |problem[:=] |problem = |object\([\w"]+, )"(\w+)"', text))
    site = tomllib.loads((load_language("en").folder / "strings/site.toml").read_text("utf-8"))["script"]
    assert len(named) > 30
    assert named - {*strings("en")[0], *site} == {"key_word"}  # the print page takes this from the game
