import dataclasses

from axe_playwright_python.sync_playwright import Axe
from hypothesis import given
from hypothesis import strategies as st

from puzzles.games.making import Recipe, make
from puzzles.games.protocol import DIFFICULTIES, Band
from puzzles.monitoring.report.figures import measure_days
from puzzles.monitoring.report.plots import histogram
from puzzles.monitoring.report.repeats import repeats_in
from tests.samples import sample_request
from tests.sites import day


def test_the_report_plots_stored_and_generated_days_and_stores_nothing(
    puzzles, tmp_path, browser, monkeypatch
):
    puzzles("nightly")
    monkeypatch.setenv("PUZZLES_GAMES", "strands,hex")
    assert puzzles("report --days 7").out == "Wrote report.html, on 14 puzzles.\n"
    with browser.new_page() as page:
        page.goto((tmp_path / "report.html").as_uri())
        assert page.locator("#strands-en circle").count() == 7
        titles = page.locator("#strands-en figcaption b").all_inner_texts()
        assert {"Difficulty by weekday", "Word counts", "Rarity"} <= set(titles)
        assert page.locator("tr", has_text="strands en").locator("td").all_inner_texts()[:2] == ["7", "3"]
        assert page.locator("#hex-en .repeats td").all_inner_texts() == ["7", "0%", "0%", "0%", ""]
        assert "Spangrams" in page.locator("#strands-en .repeats").inner_text()
        violations = Axe().run(page).response["violations"]
        assert [found["id"] for found in violations if found["impact"] in ("serious", "critical")] == []
    assert puzzles("report --days 7 --stored").out == "Wrote report.html, on 3 puzzles.\n"


def test_a_file_that_cannot_be_written_is_refused_before_the_work(puzzles):
    assert puzzles("report --out absent/report.html").status == 2


def test_repeats_and_puzzles_outside_their_band_are_counted():
    request = sample_request("strands")
    recipe = Recipe("strands", "en", "medium", 1, request.options, request.theme)
    first, second = make(recipe), make(dataclasses.replace(recipe, seed=2))
    figures = measure_days(
        {day(0): first, day(3): second, day(10): first}, dict.fromkeys(DIFFICULTIES, Band(-2, -1))
    )
    assert (figures.repeated_boards, figures.outside_band, figures.theme_returns) == (1, 3, [3, 7])
    boards, themes, *_ = repeats_in("strands", {day(0): first, day(3): second, day(10): first})
    assert (boards.gaps, round(themes.within(3)), themes.commonest) == ([10], 33, (request.theme.id, 3))
    assert len(figures.word_returns) >= len(first.evidence.required)


@given(
    st.lists(st.integers(0, 4000), min_size=1)
    | st.lists(st.floats(0, 1).map(lambda x: round(x, 4)), min_size=1)
)
def test_a_histogram_counts_each_value_in_the_bar_that_holds_it(values):
    chart = histogram(values)
    assert [bar.total for bar in chart.bars] == [sum(b.low <= v < b.high for v in values) for b in chart.bars]
    assert sum(bar.total for bar in chart.bars) == len(values)
    assert 0 <= chart.across.share(chart.bars[0].low) < chart.across.share(chart.bars[-1].high) <= 1
