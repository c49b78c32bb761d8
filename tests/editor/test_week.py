"""An editor's week, step by step, in a browser and on PostgreSQL."""

import re

import pytest
from playwright.sync_api import expect

from puzzles.accounts.sign_in import WrongPasswordError, sign_in
from puzzles.editor.request import SIGN_IN_COOKIE
from puzzles.editor.wording import slot_url
from puzzles.editorial import review
from puzzles.editorial.sightings import sightings
from puzzles.games.registry import GAME_IDS
from puzzles.pipeline.runs import run_release
from tests.editor.desks import PASSWORD, click, press
from tests.sites import bucket_files, day, decide, key, published, slot_at, story

pytestmark = pytest.mark.xdist_group("editor")
BIRDS = "robin, wren, heron, eagle, sparrow, swallow, finch, raven, magpie, pelican, stork, puffin, lark"


def toast(page):
    return expect(page.locator("#toast"))


def on_stage(page, slot_key, revision=1):
    expect(page.locator(f"[data-slot='{slot_url(slot_key)}'][data-revision='{revision}']")).to_be_visible()


def words_of(puzzle):
    return {entry["word"] for entry in puzzle["words"]}


def test_the_first_link_creates_the_admin_who_then_signs_out_and_in(new_desk):
    desk = new_desk(stocked=False)
    page = desk.page(desk.first_link, name=None)
    page.get_by_label("Name").fill("Chief")
    page.get_by_label("Password").fill(PASSWORD)
    click(page, "Create the account")
    expect(page.get_by_role("link", name="People")).to_be_visible()
    assert page.goto(desk.first_link).status == 403

    page.goto("/")
    click(page, "Sign out")
    page.wait_for_url("**/sign-in")
    page.goto("/queue?lang=en")
    page.get_by_label("Name").fill("chief")
    page.get_by_label("Password").fill("not the password")
    click(page, "Sign in")
    expect(page.get_by_role("alert")).to_contain_text("do not match")
    page.get_by_label("Password").fill(PASSWORD)
    click(page, "Sign in")
    page.wait_for_url("**/queue?lang=en")


def test_the_calendar_shows_states_gaps_and_approved_stock(new_desk):
    desk = new_desk(days_ahead=4)
    for decision, offset in (
        (review.approve, 1),
        (review.approve, 2),
        (review.withdraw, 4),
        (review.reject, 3),
    ):
        decide(desk.site, decision, key(offset))
    page = desk.page()
    labels = [square.get_attribute("aria-label").split(": ")[1] for square in page.locator(".square").all()]
    assert labels[:7] == [
        "Not planned",
        "Published",
        "Approved",
        "Approved",
        "Gap",
        "Withdrawn",
        "Not planned",
    ]
    expect(page.locator("td.stock")).to_contain_text("2 days")

    desk.site.clock.advance(days=5)
    page.reload()
    expect(page.locator(".figures .alarm b")).to_have_text("2")
    page.locator(".figures .alarm").click()
    page.get_by_role("link", name="Make one").click()
    page.get_by_role("button", name="Choose this").first.click()
    toast(page).to_contain_text("revision 1")
    assert slot_at(desk.site, key(5)).state == "draft"


def test_the_queue_is_worked_by_keyboard_and_each_decision_can_be_undone(new_desk):
    desk = new_desk(days_ahead=3)
    page, original = desk.page("/queue"), desk.puzzle(key(2))
    press(page, "a")
    on_stage(page, key(2))
    assert slot_at(desk.site, key(1)).state == "approved"

    press(page, "o")
    on_stage(page, key(2), 2)
    rerolled = desk.puzzle(key(2))
    assert (rerolled["theme"], rerolled["grid"] != original["grid"]) == (original["theme"], True)

    press(page, "r")
    page.keyboard.type("a weak clue, or two")
    page.keyboard.press("Enter")
    on_stage(page, key(2), 3)
    assert desk.puzzle(key(2))["theme"] != original["theme"]

    press(page, "j")
    on_stage(page, key(3))
    press(page, "u")
    on_stage(page, key(2), 4)
    assert desk.puzzle(key(2)) == rerolled
    press(page, "u")
    on_stage(page, key(2), 5)
    assert desk.puzzle(key(2)) == original
    press(page, "u")
    on_stage(page, key(1))
    assert [slot_at(desk.site, key(offset)).state for offset in (1, 2, 3)] == ["draft"] * 3

    for next_up in (key(2), 5), (key(3), 1):
        press(page, "a")
        on_stage(page, *next_up)
    press(page, "a")
    expect(page.get_by_text("The queue is clear")).to_be_visible()
    page.goto(slot_url(key(2)))
    expect(page.locator("#history")).to_contain_text("a weak clue, or two")


def test_every_game_has_a_card_with_its_solution_and_can_be_test_played_unpublished(new_desk):
    desk = new_desk(games=GAME_IDS, days_ahead=1)
    page, before = desk.page("/queue"), bucket_files(desk.site)
    for game in GAME_IDS:
        on_stage(page, key(1, game))
        evidence = desk.stored(key(1, game))[1].evidence
        expect(page.locator(".board svg:visible")).to_have_count(1)
        shown = page.locator(".rarities a").evaluate_all("links => links.map(a => [a.dataset.word, a.host])")
        assert shown == [[answer["word"], "en.wiktionary.org"] for answer in evidence["required"]]
        expect(page.locator(".evidence .lead dd").first).to_have_text(f"{evidence['measure']:.3g}")
        if game == "lexagons":
            press(page, "]")
            start = desk.puzzle(key(1, game))["modes"]["regular"][1]["start"]
            expect(page.locator(".tree:visible .tree-start")).to_have_text(start)

        press(page, "p")
        player = page.frame_locator("iframe")
        expect(player.locator(f"body.{game} #play > *").first).to_be_visible()
        if game == "boggle":
            page.keyboard.type(evidence["required"][0]["word"])
            page.keyboard.press("Enter")
            expect(player.locator("[data-part=count]")).to_contain_text("1 of")
        page.keyboard.press("Escape")
        expect(page.locator("#player")).to_be_hidden()
        press(page, "j")
    assert bucket_files(desk.site) == before
    assert page.evaluate("localStorage.length") == 0


def test_drafts_with_no_warnings_are_approved_together_and_a_repeat_is_left_out(new_desk):
    desk = new_desk(days_ahead=4)
    today = desk.stored(key())[0].theme_id
    change = f'{{"attempt": 1, "theme": "{today}"}}'
    desk.client().post(slot_url(key(2), "save"), data={"revision": 1, "change": change}).raise_for_status()
    page = desk.page(slot_url(key(2)))
    expect(page.locator(".warnings")).to_contain_text("The same theme")
    expect(page.locator(".repeats")).to_contain_text("Mon 4 Jan")

    page.goto("/queue")
    press(page, "s")
    expect(page.get_by_role("checkbox")).to_have_count(3)
    page.get_by_role("checkbox").last.uncheck()
    press(page, "a")
    toast(page).to_contain_text("Approved 2 puzzles")
    states = [slot_at(desk.site, key(offset)).state for offset in (1, 2, 3, 4)]
    assert states == ["approved", "draft", "approved", "draft"]
    press(page, "u")
    toast(page).to_contain_text("Took back")
    assert slot_at(desk.site, key(3)).state == "draft"


def test_the_alternative_that_is_chosen_is_the_one_that_was_shown(desk):
    page = desk.page(slot_url(key(1)))
    press(page, "c")
    expect(page.get_by_role("button", name="Choose this")).to_have_count(3)
    assert len(set(page.locator(".clue").all_inner_texts())) == 4
    chosen = page.locator(".gallery .card").nth(2)
    letters = "".join(chosen.locator("svg text").all_text_contents())
    click(page, "Choose this", chosen)
    toast(page).to_contain_text("revision 2")
    assert "".join(map("".join, desk.puzzle(key(1))["grid"])) == letters


@pytest.mark.parametrize("game", ["strands", "wordsearch"])
def test_a_clue_and_theme_words_are_edited_with_a_new_board_at_each_step(new_desk, game):
    desk = new_desk(games=game, days_ahead=1)
    decide(desk.site, review.approve, key(1, game))
    page, before = desk.page(slot_url(key(1, game), "edit")), desk.puzzle(key(1, game))
    dropped = before["words"][0]
    page.get_by_role("button", name=f"Drop {dropped['display']}", exact=True).click()
    expect(page.locator(".differences")).to_contain_text(dropped["word"])
    for word, place in ("jackalope", 0), ("quokka", 2):
        page.wait_for_load_state()
        page.get_by_label("New word").fill(word)
        page.get_by_label("In place of").select_option(index=place)
        click(page, "Lay it out")
        expect(page.locator(f".board [data-word={word.upper()}]")).to_be_attached()
    assert desk.puzzle(key(1, game)) == before

    page.get_by_label("Clue").fill("Odd ones out")
    click(page, "Save as draft")
    toast(page).to_contain_text("revision 2, draft")
    after = desk.puzzle(key(1, game))
    assert after["theme"] == "Odd ones out"
    assert "QUOKKA" in words_of(after)
    assert dropped["word"] not in words_of(after)


def test_a_word_is_made_bonus_here_and_another_required_for_the_language(new_desk):
    desk, boggle = new_desk(games="boggle", days_ahead=1), key(1, "boggle")
    before = desk.puzzle(boggle)
    needed = min((e["word"] for e in before["words"] if e["required"]), key=len)
    extra = next(e["word"] for e in before["words"] if not e["required"])
    page = desk.page(slot_url(boggle, "edit"))
    for word, where, standing in (
        (needed, "In this puzzle", "bonus"),
        (extra, "In all of English", "required"),
    ):
        page.wait_for_load_state()
        page.locator("[name=word]").fill(word)
        page.get_by_label(where).check()
        click(page, f"Make it {standing}")
        expect(page.locator(".differences")).to_contain_text(word)
    click(page, "Save and approve")
    toast(page).to_contain_text("approved")

    revision = desk.stored(boggle)[1]
    required = {entry["word"]: entry["required"] for entry in revision.puzzle["words"]}
    assert (revision.puzzle["grid"], required[needed], required[extra]) == (before["grid"], False, True)
    assert revision.inputs["rulings"]["bonus"] == [needed]
    later = desk.site.newsroom("en").vocabulary(day(9))
    assert (later.features(needed), later.features(extra)) == (True, True)

    page.goto("/words/en?word=blorptastic")
    expect(page.get_by_text("Not in the word list")).to_be_visible()
    click(page, "Make it bonus")
    toast(page).to_contain_text("BLORPTASTIC is a bonus word")
    assert desk.site.newsroom("en").vocabulary(day(9)).accepts("BLORPTASTIC")


def test_a_theme_is_judged_as_it_is_typed_and_pinned_to_a_date(desk):
    page = desk.page("/themes/en")
    page.get_by_role("link", name="Write a theme").click()
    page.wait_for_load_state()
    verdict = expect(page.locator("#trial"))
    page.locator("[name=clue]").fill("Heads up")
    page.locator("[name=spangrams]").fill("birds")
    page.locator("[name=words]").fill("robin, wren")
    verdict.to_contain_text("too short to span")
    page.locator("[name=spangrams]").fill("bird watching")
    verdict.to_contain_text("9 letters in all, too few")
    click(page, "Save the theme")
    expect(page.get_by_role("alert")).to_contain_text("No game can use this theme yet")
    page.locator("[name=words]").fill(f"{BIRDS}, sparow")
    verdict.to_contain_text("check the spelling: sparow")
    verdict.to_contain_text("Fills a board")
    click(page, "Save the theme")
    toast(page).to_contain_text("Saved")

    page.get_by_label("Date").fill(str(day(40)))
    click(page, "See the board")
    expect(page.locator(".clue")).to_have_text("Heads up")
    click(page, "Save as draft")
    toast(page).to_contain_text("revision 1")
    press(page, "r")
    page.keyboard.type("Too easy\n")
    toast(page).to_contain_text("fresh draft")
    slot, revision = desk.stored(key(40))
    assert (slot.pinned, slot.revision, revision.puzzle["spangram"]["word"]) == (True, 2, "BIRDWATCHING")


def test_puzzles_are_swapped_and_moved_between_future_dates_with_their_approvals(desk):
    decide(desk.site, review.approve, key(1))
    first, second = desk.puzzle(key(1)), desk.puzzle(key(2))
    page = desk.page(slot_url(key(1)))
    press(page, "m")
    click(page, "Swap", page.locator(f"[data-date='{day(2)}']"))
    toast(page).to_contain_text("Swapped")
    assert (desk.puzzle(key(1)), desk.puzzle(key(2))) == (second, first)

    press(page, "m")
    click(page, "Move here", page.locator(f"[data-date='{day(9)}']"))
    toast(page).to_contain_text("Moved")
    assert desk.puzzle(key(9)) == first
    assert desk.puzzle(key(2)) not in (first, second)
    assert [slot_at(desk.site, key(offset)).state for offset in (1, 2, 9)] == ["draft", "draft", "approved"]


def test_a_ban_lists_where_the_word_shows_and_one_step_replaces_the_unpublished(new_desk):
    games = ["strands", "wordsearch", "boggle"]
    desk = new_desk(games=games, days_ahead=3)

    def showing(*offsets):
        keys = (key(offset, game) for offset in offsets for game in games)
        puzzles = {each: desk.stored(each)[1].document(desk.stored(each)[0]).parsed() for each in keys}
        return [each for each in puzzles if sightings(each.game, puzzles[each], "en", frozenset([word]))]

    word = "".join(desk.puzzle(key(1, "wordsearch"))["grid"][0][:3])
    out = desk.puzzle(key())["words"][0]["word"]
    waiting, later = showing(1, 2), [desk.puzzle(key(3, game)) for game in games]
    page = desk.page("/bans/en")
    page.locator(".field [name=word]").fill(word)
    expect(page.locator("#family")).to_contain_text(re.compile("untick any|No other form"))
    for box in page.locator("#family [name=form]").all():
        box.uncheck()
    page.get_by_label("Until").fill(str(day(2)))
    click(page, "Ban it")
    expect(page.locator("#unpublished li")).to_have_count(len(waiting))
    expect(page.locator("#unpublished")).to_contain_text(f"{word} can be read by accident")
    click(page, "Replace")
    toast(page).to_contain_text(f"Replaced {len(waiting)} puzzle")
    assert showing(1, 2) == []
    assert [desk.puzzle(key(3, game)) for game in games] == later

    page.locator(".field [name=word]").fill(out)
    expect(page.locator("#family")).to_contain_text(re.compile("untick any|No other form"))
    click(page, "Ban it")
    expect(page.locator("#published")).to_contain_text(f"{out} is an answer")


def test_a_published_puzzle_is_corrected_rolled_back_withdrawn_and_brought_back(desk):
    original = published(desk.site, key())["puzzle"]
    page = desk.page(slot_url(key()))

    def publish(note):
        page.get_by_label("Public note").fill(note)
        click(page, "Publish the correction")
        expect(page.locator(".notice")).to_contain_text(note)
        assert published(desk.site, key())["note"] == note
        return published(desk.site, key())["puzzle"]

    press(page, "e")
    page.get_by_label("Clue").fill("A better clue")
    click(page, "Try it")
    expect(page.locator(".clue")).to_have_text("A better clue")
    assert published(desk.site, key())["revision"] == 1
    assert publish("The clue misled.") == original | {"theme": "A better clue"}

    page.get_by_role("link", name="Revision 1").first.click()
    page.get_by_role("link", name="Roll back to this").click()
    assert publish("The first clue was right.") == original

    click(page, "Withdraw")
    click(page, "Withdraw it")
    toast(page).to_contain_text("Withdrew")
    run_release(desk.site)
    assert published(desk.site, key()) is None

    page.get_by_role("link", name="Bring it back").click()
    assert publish("Back again.") == original


def test_a_backfill_is_started_and_watched_and_its_slots_have_a_history(desk):
    page = desk.page("/runs")
    page.get_by_label("From").fill(str(day(-12)))
    page.get_by_label("To", exact=True).fill(str(day(-1)))
    click(page, "Count the puzzles")
    with desk.site.store.exclusive("plan"):  # holds the run, so that it is seen under way
        click(page, "Make 12 puzzles")
        expect(page.locator("#progress")).to_contain_text("Running")
        again = {"first": str(day(-20)), "last": str(day(-19)), "lang": "en", "game": "strands"}
        assert "has a run under way" in desk.client().post("/runs/backfill", data=again).text
    expect(page.locator("#progress")).to_contain_text("Stored 12 puzzles, published 12")
    assert published(desk.site, key(-12))

    page.goto(slot_url(key(-12)))
    told = [f"{action.capitalize()} by {who}" for _, action, who in reversed(story(desk.site, key(-12)))]
    assert len(told) == 3
    expect(page.locator("#history li")).to_contain_text(told)

    page.goto("/runs")
    page.get_by_role("link", name="Undo").click()
    expect(page.locator("#forecast")).to_contain_text("takes 12 published puzzles off the site")
    click(page, "Undo this range")
    expect(page.locator("#progress li").first).to_contain_text("Done")
    assert (published(desk.site, key(-12)), bool(published(desk.site, key()))) == (None, True)


def test_an_admin_adds_changes_and_removes_a_colleague(new_desk):
    desk = new_desk(stocked=False)
    page = desk.page("/people", "admin")
    page.get_by_label("Name").fill("night desk")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_label("English").check()
    click(page, "Add the account")
    toast(page).to_contain_text("Added")
    colleague = desk.client("night desk")
    assert colleague.post("/bans/en", data={"word": "flood"}).status_code == 200

    click(page, "Change night desk")
    page.locator("dialog[open] select").select_option("viewer")
    click(page, "Save")
    toast(page).to_contain_text("Saved")
    assert colleague.post("/bans/en", data={"word": "storm"}).status_code == 403

    click(page, "Change night desk")
    page.locator("dialog[open] select").select_option("admin")  # English is still ticked
    click(page, "Save")
    expect(page.locator("#people li", has_text="night desk").first).to_contain_text("All languages")

    click(page, "Disable night desk")
    toast(page).to_contain_text("Disabled")
    assert colleague.get("/").status_code == 401
    with pytest.raises(WrongPasswordError, match="disabled"):
        sign_in(desk.site.store, "night desk", PASSWORD, "here", desk.site.clock())
    click(page, "Enable night desk")
    toast(page).to_contain_text("Enabled")
    colleague.cookies[SIGN_IN_COOKIE] = sign_in(
        desk.site.store, "night desk", PASSWORD, "here", desk.site.clock()
    )
    assert colleague.get("/people").status_code == 200

    page.once("dialog", lambda question: question.accept())
    click(page, "Remove night desk")
    toast(page).to_contain_text("Removed")
    assert colleague.get("/").status_code == 401
