import json
import re
import tomllib
from pathlib import Path

from puzzles.games.registry import GAME_IDS
from puzzles.rendering.colours import Colours
from puzzles.rendering.site import Site
from puzzles.rendering.site_settings import SiteSettings
from tests.samples import sample_document
from tests.site.hosting import POLICY, render

DOCS = Path(__file__).parents[2] / "docs"
FORMAT, SITE = ((DOCS / name).read_text(encoding="utf-8") for name in ("format.md", "site.md"))


def example(page, kind):
    return re.search(rf"```{kind}\n(.*?)```", page, re.DOTALL)[1]


def test_the_format_names_every_published_field(site):
    for key, body in site.assets(GAME_IDS):
        if key.startswith("v1/schema/"):
            schema = json.loads(body)
            for model in schema, *schema["$defs"].values():
                for field in model.get("properties", ()):
                    assert re.search(f'[`"]{field}[`"]', FORMAT), (key, field)


def test_the_example_indexes_are_what_is_published(site):
    files = dict(render(site, [sample_document("hex", "sv")]))
    examples = re.findall(r"// (\S+)\n(.*)", example(FORMAT, "jsonc"))
    assert len(examples) == 4
    for key, text in examples:
        shortened = re.sub(r'"rules":\[".+?"\]', '"rules":["…"]', files[key].decode())
        assert json.loads(text) == json.loads(shortened)


def test_every_setting_is_described_and_the_examples_work(tmp_path):
    for name in [
        *SiteSettings.model_fields.keys() - {"colours"},
        *(f"colours.{x}" for x in Colours.model_fields),
    ]:
        assert f"`{name}`" in SITE
    assert POLICY in SITE
    (tmp_path / "base.html").write_text(example(SITE, "jinja"))
    settings = tomllib.loads(example(SITE, "toml"))["site"] | {"logo": None, "templates": tmp_path}
    page = Site(SiteSettings(**settings)).puzzle(sample_document("hex"))[1].body
    assert b"<h1>Beeline</h1>" in page
    assert b"Back to the news" in page
