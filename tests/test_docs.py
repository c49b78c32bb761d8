import re
from collections import Counter
from urllib.parse import unquote

import pytest

from puzzles.cli import app
from puzzles.settings import load_settings
from tools.reference import DOCS, pages

ROOT = DOCS.parent
EXAMPLES = [page for page in ROOT.glob("examples/**/*.md") if "/." not in page.relative_to(ROOT).as_posix()]
MARKDOWN = [ROOT / "README.md", *sorted(DOCS.glob("**/*.md")), *sorted(EXAMPLES)]


def prose(page):
    return re.sub(r"^ *```.*?^ *```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL | re.MULTILINE)


def anchors(page):
    """As GitHub makes them from the headings, with a number after one that repeats."""
    seen = Counter()
    for heading in re.findall(r"^#+ (.*)", prose(page), re.MULTILINE):
        name = re.sub(r"\]\(.*?\)|[^\w -]", "", heading.strip().lower()).replace(" ", "-")
        yield f"{name}-{seen[name]}" if seen[name] else name
        seen[name] += 1


def broken_links(page):
    for link in re.findall(r"\]\((?!https?:|mailto:)([^)\s]+)", re.sub(r"`[^`\n]*`", "", prose(page))):
        name, _, anchor = unquote(link).partition("#")
        target = page.parent / name if name else page
        if not target.exists() or (anchor and target.suffix == ".md" and anchor not in anchors(target)):
            yield link


def test_the_reference_follows_the_code():
    assert [path.name for path, text in pages() if path.read_text() != text] == [], "run `make docs`"


def test_every_command_has_an_example_in_its_help():
    sections = re.split(r"\n#+ (puzzles .*)\n", app.generate_docs())[1:]
    texts = dict(zip(sections[::2], sections[1::2], strict=True))
    commands = [name for name in texts if not any(other.startswith(f"{name} ") for other in texts)]
    assert len(commands) > 10
    assert [name for name in commands if name not in texts[name].partition("**Examples**")[2]] == []


@pytest.mark.parametrize("page", MARKDOWN, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_a_page_links_only_to_files_and_headings_that_exist(page):
    assert list(broken_links(page)) == []


def test_a_link_to_a_missing_file_or_heading_is_found(tmp_path):
    (tmp_path / "other.md").write_text("# A game's `id`\n## Rules\n## Rules\n```sh\n# comment\n```\n")
    sound = ["#top", "other.md", "other.md#a-games-id", "other.md#rules-1"]
    broken = ["#rules", "gone.md", "other.md#rules-2", "other.md#comment"]
    (page := tmp_path / "page.md").write_text("# Top\n" + " ".join(f"[it]({to})" for to in sound + broken))
    assert list(broken_links(page)) == broken


def test_the_readme_lists_every_page():
    readme = prose(ROOT / "README.md")
    assert [page.name for page in DOCS.glob("*.md") if f"(docs/{page.name})" not in readme] == []


def test_the_example_settings_are_valid(tmp_path):
    example, series = re.findall(r"```toml\n(.*?)```", (DOCS / "settings.md").read_text(), re.DOTALL)
    (tmp_path / "puzzles.toml").write_text(example + series)
    settings = load_settings({"PUZZLES_CONFIG": str(tmp_path / "puzzles.toml")})
    assert settings.series("sv", "boggle").options.crossing
    assert settings.series("en", "kids").days == ("sat",)
