from puzzles.importing.preview import Source
from puzzles.importing.themes import export_themes, preview_themes
from tests.sites import open_site

WORDS = "carousel; stall; prize; ticket; popcorn; balloon; tent; ride; pony; wheel; candy; clown"


def imported(site, data):
    preview = preview_themes(site, Source(name="themes.csv", data=data, language="en"))
    with site.store.writing() as session:
        preview.write(session, site.actor("editor"))
    return site.newsroom("en").themes["fair"]


def test_a_theme_file_names_an_occasion_which_an_export_and_a_rewrite_keep(tmp_path):
    with open_site(tmp_path / "one") as one, open_site(tmp_path / "two") as two:
        first = f"id,clue,spangrams,words,occasion\nfair,Roll up,fairground,{WORDS},May Day\n"
        assert imported(one, first.encode()).occasion == "may-day"
        theme = imported(one, f"id,clue,spangrams,words\nfair,Step up,fairground,{WORDS}\n".encode())
        assert (theme.clue, theme.occasion) == ("Step up", "may-day")
        with one.store.reading() as session:
            assert imported(two, export_themes(session, "en")) == theme
