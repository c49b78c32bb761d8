"""Themes that must not come back unasked: those used only where pinned, and those of one year."""

import datetime as dt

import pytest

from puzzles.dates import Days
from puzzles.editorial.themes import Writing, version_of
from puzzles.errors import InputError
from puzzles.importing.preview import Source
from puzzles.importing.themes import export_themes, preview_themes
from puzzles.words.themes import Season
from puzzles.workbench.bench import Workbench
from puzzles.workbench.saving import pinning, save
from tests.editor.desks import OpenDesk
from tests.pipeline.test_occasion_files import WORDS, imported
from tests.pipeline.test_rotation import ALL_YEAR, STRANDS, WORDSEARCH, rotation_of
from tests.sites import key, open_site, slot_at


def theme_file(columns, cells):
    return f"id,clue,spangrams,words,{columns}\nfair,Roll up,fairground,{WORDS},{cells}\n".encode()


def uses_of(theme):
    rotation, days = rotation_of([theme, *ALL_YEAR[1:9]]), Days(dt.date(2026, 12, 1), dt.date(2030, 1, 31))
    return [
        (date, s.game) for date in days for s in (STRANDS, WORDSEARCH) if rotation.choose(s, date) is theme
    ]


def test_a_pin_only_theme_is_never_chosen():
    assert uses_of(ALL_YEAR[0])
    assert uses_of(ALL_YEAR[0].model_copy(update={"pin_only": True})) == []


def test_a_theme_of_one_year_is_used_in_that_year_by_each_game():
    theme = ALL_YEAR[0].model_copy(update={"season": Season("12-27", "12-27"), "year": 2027})
    assert uses_of(theme) == [(dt.date(2027, 12, 27), "strands"), (dt.date(2027, 12, 27), "wordsearch")]


def test_a_file_gives_both_which_an_export_and_a_rewrite_keep_and_a_pin_still_works(tmp_path):
    with open_site(tmp_path / "one") as one, open_site(tmp_path / "two") as two:
        imported(one, theme_file("season,Only in year,Pin only", "1 Dec to 3 Dec,2027,Yes"))
        theme = imported(one, theme_file("season", "1 Dec to 4 Dec"))
        assert (theme.season.last, theme.year, theme.pin_only) == ("12-04", 2027, True)
        with one.store.reading() as session:
            assert imported(two, export_themes(session, "en")) == theme
        bench = Workbench(one, key(3))
        assert save(bench, pinning(bench, "fair"), one.actor("editor")).theme_id == "fair"
        theme = imported(two, theme_file("season,only in year,pin only", "1 Dec to 4 Dec,,no"))
        assert (theme.year, theme.pin_only) == (None, False)


def test_a_year_in_a_season_is_not_dropped_in_silence(new_site):
    site = new_site()
    dated, plain = (
        preview_themes(site, Source(theme_file("season", season), "themes.csv", "en")).notes
        for season in ("25 Dec 2027 to 26 Dec 2027", "25 Dec to 26 Dec")
    )
    assert (len(dated), "Seasons return every year" in dated[0], plain) == (1, True, [])


@pytest.mark.parametrize(
    ("columns", "cells", "cause"),
    [
        ("only in year", "2027", "needs a season"),
        ("season,only in year", "1 Dec to 3 Dec,next", "year is one from"),
        ("pin only", "perhaps", "is yes or no"),
    ],
)
def test_a_faulty_cell_is_named(new_site, columns, cells, cause):
    with pytest.raises(InputError, match=cause):
        imported(new_site(), theme_file(columns, cells))


def test_the_desk_names_the_days_that_already_have_a_theme_that_becomes_pin_only(tmp_path):
    with OpenDesk(tmp_path) as desk:
        theme = desk.site.newsroom("en").themes[slot_at(desk.site, key(1)).theme_id]
        form = Writing.of(theme).model_dump(exclude={"pin_only"}) | {"use": "pins"}
        client = desk.client(scripted=False)
        named = {"theme": theme.id, "version": version_of(theme)}
        page = client.post("/themes/en/save", data=form | named, follow_redirects=True).text

        assert "is used only where you pin it" in page
        assert "unless you reject them: Common Thread, English, Tue 5 Jan." in page
        assert '<option value="pins" selected>' in client.get(f"/themes/en/write?theme={theme.id}").text
