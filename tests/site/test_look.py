import re

import pytest
from pydantic import ValidationError

from puzzles.errors import InputError
from puzzles.rendering.colours import Colours, contrast
from puzzles.rendering.site import Site
from puzzles.rendering.site_settings import SiteSettings
from tests.samples import sample_document


def page(site, language="en"):
    return site.puzzle(sample_document("hex", language))[1].body.decode()


def overriding(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return Site(SiteSettings(templates=folder))


def keys(site):
    return {file.key for file in site.assets([])}


@pytest.mark.parametrize(
    ("setting", "complaint"),
    [
        ({"colours": {"accent": "red;}body{display:none"}}, "not a colour"),
        ({"colours": {"accent": "#12345"}}, "not a colour"),
        ({"colours": {"accent": "#123\n"}}, "not a colour"),
        ({"colours": {"text": "#ddd"}}, "hard to read"),
        ({"url": "example.com/puzzles"}, "not a site's address"),
        ({"url": "javascript:alert(1)"}, "not a site's address"),
        ({"url": "https://example.com/?page=1"}, "not a site's address"),
        ({"url": "https://name:word@example.com/"}, "not a site's address"),
        ({"logo": "logo.pdf"}, "not an image"),
        ({"titles": {"bogle": "Tiles"}}, "Did you mean 'boggle'"),
        ({"titles": {"hex": {"zz": "Bees"}}}, "unknown language"),
        ({"name": " "}, "at least 1 character"),
    ],
)
def test_a_bad_setting_is_refused_with_its_reason(setting, complaint):
    with pytest.raises(ValidationError, match=complaint):
        SiteSettings(**setting)


def test_the_name_and_titles_are_translated_unless_they_are_set(site):
    assert "<title>Honigsuche · Montag, 4. Januar 2027 · Tagesrätsel<" in page(site, "de")
    own = Site(SiteSettings(name="The Bugle", titles={"hex": {"de": "Bienchen"}, "boggle": "Tiles"}))
    assert "<title>Bienchen · Montag, 4. Januar 2027 · The Bugle<" in page(own, "de")
    assert (own.title("hex", "en"), own.title("boggle", "sv")) == ("Honey Hunt", "Tiles")


def test_a_logo_is_published_and_shown(tmp_path):
    (tmp_path / "Our Logo.SVG").write_text("<svg/>")
    site = Site(SiteSettings(logo=tmp_path / "Our Logo.SVG"))
    key = re.search(r'class="logo" src="../../../([^"]+)" alt="Daily Puzzles"', page(site))[1]
    assert dict(site.assets([]))[key] == b"<svg/>"


@pytest.mark.parametrize("accent", ["#fff", "#000", "#ffe600", "#777", "#e00", "#00008b"])
def test_text_is_readable_with_any_accent(accent):
    for scheme in Colours(accent=accent).stylesheet().splitlines():
        shades = dict(re.findall(r"--([\w-]+):(#\w+)", scheme))
        assert contrast(shades["on-accent"], shades["accent"]) >= 4.5
        for text in "link", "muted":
            assert min(contrast(shades[text], shades[ground]) for ground in ("paper", "card", "wash")) >= 4.5


def test_a_publishers_folder_extends_templates_and_replaces_strings_and_adds_assets(tmp_path):
    site = overriding(
        tmp_path,
        {
            "base.html": '{% extends "default/base.html" %}{% block footer %}Ours{% endblock %}',
            "strings/en/hex.toml": 'mark = "Flag it"',
            "assets/custom.css": "body { background: url(art/dots.svg), url('data:image/png;base64,AA') }",
            "assets/art/dots.svg": "<svg/>",
        },
    )
    assert all(text in page(site) for text in ("Ours", "Flag it", "Play again", "assets/custom."))
    assets = dict(site.assets([]))
    style = next(body for key, body in assets.items() if key.startswith("assets/custom."))
    assert assets["assets/" + re.search(r"url\(\./(.*?)\)", style.decode())[1]] == b"<svg/>"


def test_a_changed_module_renames_itself_and_its_importers_only(site, tmp_path):
    renamed = keys(overriding(tmp_path, {"games/hex/rules.js": "export {};"})) - keys(site)
    assert {key.split(".")[0] for key in renamed} == {f"assets/hex-{x}" for x in ("rules", "comb", "play")}


def test_the_digest_follows_contents_and_settings_but_not_paths(site, tmp_path):
    changes = [{"parts.html": ""}, {"assets/custom.css": ""}, {"strings/sv/hex.toml": "mark = 'x'"}]
    sites = [overriding(tmp_path / str(number), files) for number, files in enumerate(changes)]
    sites += [site, Site(SiteSettings(name="Other")), Site(SiteSettings(colours={"accent": "#800"}))]
    assert len({each.digest for each in sites}) == len(sites)
    assert overriding(tmp_path / "moved", changes[0] | {".draft.html": ""}).digest == sites[0].digest


@pytest.mark.parametrize(
    ("files", "complaint"),
    [
        ({"game.html": "\n{% if %}"}, "game.html, line 2"),
        ({"game.html": "{{ nothing }}"}, "'nothing' is undefined"),
        ({"game.html": "{{ 1 + name }}"}, "game.html: TypeError"),
        ({"game.html": '{% extends "game.html" %}'}, "default/game.html"),
        ({"game.html": "{{ t('nothing') }}"}, "the string 'nothing'"),
        ({"game.html": "{{ asset('assets/no.css') }}"}, "the asset 'assets/no.css'"),
        ({"strings/en/site.toml": "name = "}, "not valid TOML"),
        ({"assets/custom.css": "a { background: url(no.png) }"}, "refers to 'assets/no.png'"),
        ({"assets/dom.js": 'import "./page.js";'}, "imports itself"),
        ({"assets/huge.css": " " * 2_000_001}, "too large"),
    ],
)
def test_a_broken_override_is_named_in_one_line(tmp_path, files, complaint):
    with pytest.raises(InputError, match=complaint) as caught:
        page(overriding(tmp_path, files))
    assert "\n" not in str(caught.value)


@pytest.mark.parametrize("setting", ["logo", "templates"])
def test_a_missing_path_is_named(tmp_path, setting):
    with pytest.raises(InputError, match=r"gone\.png"):
        Site(SiteSettings(**{setting: tmp_path / "gone.png"}))
