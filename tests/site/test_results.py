"""A day's result is its own record, which later play can only better."""

import pytest
from playwright.sync_api import expect

from tests.site.playing import (
    Mouse,
    grow,
    number_in,
    outcome,
    reckless_moves,
    required_entries,
    result,
    route,
    share_text,
    wait_a_minute,
    win,
)
from tests.site.test_days import corrected
from tests.site.test_play import easy


def test_hex_keeps_its_score_board_and_share_text_through_practice(start):
    document = easy("hex")
    page = start(document)
    win(Mouse(page), document)
    result(page)
    shared = share_text(page)
    page.click("[data-part=again]")
    page.reload()
    assert (outcome(page), share_text(page)) == ("", shared)
    for cell in reckless_moves(document.puzzle):
        Mouse(page).pick(cell)
    expect(result(page)).to_contain_text("Well done!")
    expect(page.locator("#result-detail")).to_contain_text("This round: Energy left: 0")
    assert share_text(page) == shared
    page.click("#end-practice")
    page.reload()
    assert (outcome(page), share_text(page)) == ("won", shared)
    assert number_in(page, "[data-part=moves]") == len(document.puzzle["solution"])
    assert page.locator(".comb .seen").count() == len(document.puzzle["solution"]) + 1


def test_lexagons_shows_its_best_mode_whichever_is_being_played(start):
    modes = easy("lexagons").puzzle["modes"]
    page = start(easy("lexagons"))
    modes_bar = page.locator("[data-part=modes]")
    page.click("#open-solution")
    page.click("#reveal")
    modes_bar.get_by_text("Fiendish").click()
    grow(Mouse(page), modes["fiendish"], to_word=False)
    expect(result(page)).to_contain_text("Not this time")
    page.keyboard.press("Escape")
    modes_bar.get_by_text("Regular").click()
    grow(Mouse(page), modes["regular"][:7])
    modes_bar.get_by_text("Chilled").click()
    page.click("#open-result")
    expect(page.locator("#result-title")).to_have_text("Well done!")
    expect(page.locator("#result-detail")).to_contain_text("Regular")
    assert number_in(page, "#streak") == 1


def test_the_seventh_word_wins_even_if_the_solution_is_then_shown(start):
    levels = easy("lexagons").puzzle["modes"]["chilled"]
    page = start(easy("lexagons"))
    grow(Mouse(page), levels[:6])
    assert outcome(page) == ""
    Mouse(page).press("[data-part=next]")
    grow(Mouse(page), levels[6:7])
    expect(page.locator("#prompt")).to_contain_text("That wins the day")
    page.click("#open-solution")
    page.click("#reveal")
    page.reload()
    page.click("#open-result")
    expect(page.locator("#result-detail")).to_contain_text("7 of 10")
    assert (outcome(page), number_in(page, "#streak")) == ("won", 1)


def test_a_timed_round_is_three_minutes_of_its_own_words_and_outlasts_playing_on(start):
    document = easy("boggle")
    before, during, after, *_ = required_entries(document.puzzle)
    page = start(document)
    Mouse(page).trace(before["path"])
    page.clock.fast_forward("12:43")
    page.click("[data-part=timer]")
    Mouse(page).trace(during["path"])
    page.clock.fast_forward("03:01")
    result(page)
    shared = share_text(page)
    timed = f"⏱️ 3:00 · 1 word · {during['points']} point"
    assert timed in shared
    assert "15:" not in shared
    page.click("[data-part=timer]")
    Mouse(page).trace(after["path"])
    page.reload()
    assert share_text(page) == shared
    expect(page.locator("[data-part=timer]")).to_be_disabled()
    win(Mouse(page), document)
    expect(result(page)).to_contain_text("Well done!")
    assert timed in share_text(page)


def test_a_loss_is_not_made_worse_by_the_solution(start):
    page = start(easy("boggle"))
    page.click("[data-part=timer]")
    page.clock.fast_forward("03:01")
    result(page)
    shared = share_text(page)
    assert "⏱️ 3:00" in shared
    for button in "[data-part=timer]", "#open-solution", "#reveal":
        page.click(button)
    assert share_text(page) == shared
    expect(page.locator("#week li").last).to_have_attribute("data-status", "lost")


def test_taking_out_the_last_missing_boggle_word_wins_in_mid_game(start, site, host):
    words = easy("boggle").puzzle["words"]
    kept, found, missing = required_entries(easy("boggle").puzzle)[:3]
    document = easy("boggle")
    document = document.model_copy(update={"puzzle": document.puzzle | {"words": [kept, found, missing]}})
    page = start(document)
    for entry in kept, found:
        Mouse(page).trace(entry["path"])
    bonus = [entry for entry in words if not entry["required"]]
    host.publish(site, [corrected(document, words=[kept, *bonus], removed=[found["word"], missing["word"]])])
    wait_a_minute(page)
    expect(page.locator("[data-part=count]")).to_have_text("1 of 1 words")
    expect(result(page)).to_contain_text("Well done!")
    assert number_in(page, "[data-part=score]") == kept["points"]
    page.keyboard.press("Escape")
    Mouse(page).trace(found["path"])
    expect(page.locator("[data-part=readout]")).to_contain_text("not in the word list")


def test_a_lexagons_word_that_is_taken_out_does_not_become_the_players_trick(start, site, host):
    document = easy("lexagons")
    modes = document.puzzle["modes"]
    tricked, changed, *rest = [modes["fiendish"][0], *modes["chilled"][1:]]
    document = document.model_copy(
        update={"puzzle": {"modes": modes | {"chilled": [tricked, changed, *rest]}}}
    )
    page = start(document)
    grow(Mouse(page), [tricked], to_word=False)
    Mouse(page).press("[data-part=next]")
    grow(Mouse(page), [changed])
    word = changed["start"] + "".join(route(changed))
    changed = changed | {"words": [entry for entry in changed["words"] if entry["word"] != word]}
    host.publish(site, [corrected(document, modes=modes | {"chilled": [tricked, changed, *rest]})])
    wait_a_minute(page)
    expect(page.locator("[data-part=levels] button")).to_contain_text(["✕", "2", "3"])
    page.clock.fast_forward(500)
    grow(Mouse(page), [changed])
    expect(page.locator("[data-part=levels] button")).to_contain_text(["✕", "✓", "3"])


@pytest.mark.soak
def test_a_correction_to_one_level_does_not_unsee_a_modes_solution(start, site, host):
    document = easy("lexagons")
    modes = document.puzzle["modes"]
    page = start(document)
    page.click("#open-solution")
    page.click("#reveal")
    host.publish(
        site, [corrected(document, modes=modes | {"chilled": [modes["regular"][0], *modes["chilled"][1:]]})]
    )
    wait_a_minute(page)
    expect(page.locator("#notices")).to_contain_text("Correction")
    assert (outcome(page), page.locator("[data-chunk]").count()) == ("revealed", 0)
