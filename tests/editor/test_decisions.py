"""What an editor did is what is stored, and what the desk then says is true."""

import pytest
from playwright.sync_api import expect

from puzzles.editor.wording import seen_name, slot_url, theme_url
from puzzles.editorial import review
from puzzles.editorial.changes import Change
from puzzles.editorial.themes import Writing, version_of
from puzzles.library import check
from puzzles.store.logs import history
from tests.editor.desks import click, press
from tests.editor.forms import Page
from tests.sites import day, decide, key, published, slot_at

pytestmark = pytest.mark.xdist_group("editor")
SEARCH = key(1, "wordsearch")


def post(client, address, fields=(), **more):
    response = client.post(address, data=dict(fields) | more)
    assert response.is_success, response.text
    return response.json()


def bench(client, slot_key, step, revision=1, **fields):
    """The address of the workbench after one step."""
    return post(client, slot_url(slot_key, f"edit/{step}"), fields, revision=revision)["location"]


def save(client, address, **more):
    return post(client, *Page(client.get(address)).form("/save"), **more)


def undo(client, answer):
    return post(client, answer["undo"]["url"], answer["undo"]["fields"])


def answers(desk, slot_key):
    return [entry["word"] for entry in desk.puzzle(slot_key)["words"]]


def pin(client, slot_key, theme):
    fields = {"theme": theme, "game": slot_key.series, "date": str(slot_key.date)}
    return post(client, "/themes/en/pin", fields)["location"]


@pytest.mark.parametrize("game", ["strands", "wordsearch"])
def test_carrying_a_change_over_keeps_what_the_other_tab_dropped(new_desk, game):
    desk, tomorrow = new_desk(games=game, days_ahead=1), key(1, game)
    client, (first, second, *_) = desk.client(), answers(desk, tomorrow)
    one, two = (bench(client, tomorrow, "words", out=word) for word in (first, second))
    save(client, one, approve=True)
    save(client, Page(client.get(two)).link("Carry my changes over"), approve=True)
    assert {first, second}.isdisjoint(answers(desk, tomorrow))


def test_a_change_to_a_rejected_puzzle_says_that_it_no_longer_applies(desk):
    client = desk.client()
    tab = bench(client, key(1), "words", word="quokka", clue="My own clue")
    post(client, slot_url(key(1), "reject"), revision=1, reason="Dull")
    page = Page(client.get(tab))
    assert "Adding quokka: the puzzle is on another theme now" in page.text
    assert "The clue “My own clue”: the puzzle is on another theme now" in page.text
    assert (page.link("Carry"), page.link("Start again")) == (None, slot_url(key(1), "edit", revision=2))


def test_a_double_click_or_a_key_pressed_twice_approves_one_card(new_desk):
    desk = new_desk(days_ahead=4)
    page = desk.page("/queue")
    page.wait_for_load_state()

    def approved():
        page.locator("main:not([aria-busy])").wait_for()
        return [slot_at(desk.site, key(offset)).state for offset in (1, 2, 3, 4)].count("approved")

    page.get_by_role("button", name="Approve").first.hover()
    page.mouse.down()
    page.mouse.up()
    expect(page.locator(f"[data-slot='{slot_url(key(2))}']")).to_be_visible()
    approved()
    page.get_by_role("button", name="Approve").first.hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    assert approved() == 1

    page.evaluate(
        """() => new MutationObserver((_, observer) => {
            observer.disconnect();
            const again = new KeyboardEvent("keydown", {key: "a", bubbles: true});
            setTimeout(() => document.body.dispatchEvent(again));
        }).observe(document.getElementById("stage"), {childList: true})"""
    )
    press(page, "a")
    expect(page.locator(f"[data-slot='{slot_url(key(3))}']")).to_be_visible()
    assert approved() == 2


@pytest.mark.parametrize(("offset", "button"), [(1, "Save and approve"), (0, "Publish the correction")])
def test_a_swap_that_was_only_typed_is_laid_out_and_shown_before_any_save(new_desk, offset, button):
    desk, slot_key = new_desk(games="wordsearch", days_ahead=1), key(offset, "wordsearch")
    page, first = desk.page(slot_url(slot_key, "edit")), answers(desk, slot_key)[0]
    page.get_by_label("Clue").fill("Odd ones out")
    page.get_by_label("New word").fill("quokka")
    page.get_by_label("In place of").select_option(index=1)
    if not offset:
        page.get_by_label("Public note").fill("One word was wrong.")
    click(page, button)
    expect(page.locator("#toast")).to_contain_text("Not saved yet")
    expect(page.locator(".board [data-word=QUOKKA]")).to_be_attached()
    assert slot_at(desk.site, slot_key).revision == 1
    click(page, button)
    expect(page.locator("#history")).to_contain_text(f"In: QUOKKA. Out: {first}")
    assert desk.puzzle(slot_key)["theme"] == "Odd ones out"


@pytest.mark.parametrize("game", ["strands", "wordsearch"])
def test_a_re_roll_keeps_the_editors_clue_and_words_and_its_undo_keeps_the_pin(new_desk, game):
    desk, tomorrow = new_desk(games=game, days_ahead=1), key(1, game)
    client = desk.client()
    save(client, pin(client, tomorrow, slot_at(desk.site, tomorrow).theme_id))
    dropped = answers(desk, tomorrow)[0]
    save(client, bench(client, tomorrow, "words", 2, out=dropped, word="quokka", clue="My own clue"))
    for revision in 3, 4, 5:
        before, answer = desk.puzzle(tomorrow), post(client, slot_url(tomorrow, "reroll"), revision=revision)
        assert (desk.puzzle(tomorrow)["theme"], desk.puzzle(tomorrow) != before) == ("My own clue", True)
        assert {dropped, "QUOKKA"}.intersection(answers(desk, tomorrow)) == {"QUOKKA"}
    undo(client, answer)
    assert (desk.puzzle(tomorrow), slot_at(desk.site, tomorrow).pinned) == (before, True)


def test_undoing_a_pin_on_the_days_own_theme_leaves_it_unpinned(desk):
    client = desk.client()
    undo(client, save(client, pin(client, key(1), slot_at(desk.site, key(1)).theme_id)))
    assert not slot_at(desk.site, key(1)).pinned


def test_rewriting_a_pinned_theme_names_the_days_with_the_old_version_and_updates_them(desk):
    client, theme = desk.client(), desk.site.newsroom("en").themes[slot_at(desk.site, key(1)).theme_id]
    save(client, pin(client, key(1), theme.id), approve=True)
    before = desk.puzzle(key(1))
    fields = Writing.of(theme).model_dump() | {"clue": "Second thoughts", "theme": theme.id}
    answer = post(client, "/themes/en/save", fields, version=version_of(theme))
    assert (
        "Still on the old version, until you press Update: Common Thread, English, Tue 5 Jan"
        in answer["message"]
    )
    pinned = client.get("/themes/en").text.partition('id="pinned"')[2].partition("</section>")[0]
    assert ("Tue 5 Jan 2027" in pinned, "Second thoughts" in pinned) == (True, False)
    post(client, *Page(client.get(answer["location"])).form("/update"))
    slot, revision = desk.stored(key(1))
    assert (revision.puzzle, slot.pinned, slot.state) == (
        before | {"theme": "Second thoughts"},
        True,
        "draft",
    )

    theme, gone = desk.site.newsroom("en").themes[theme.id], answers(desk, key(1))[0]
    fields["words"] = ", ".join(word.display for word in theme.words if word.word != gone)
    post(client, "/themes/en/save", fields, version=version_of(theme))
    post(client, *Page(client.get("/themes/en")).form("/update"))
    assert gone not in answers(desk, key(1))
    assert Page(client.get(theme_url("en", theme.id))).form("/update") is None


def test_a_new_board_has_its_days_difficulty_and_a_pin_that_lowers_it_says_so(new_desk):
    desk = new_desk(games="wordsearch", days_ahead=5)
    client, saturday = desk.client(), key(5, "wordsearch")
    usual = [slot_at(desk.site, each).difficulty for each in (SEARCH, saturday)]
    theme = slot_at(desk.site, SEARCH).theme_id
    assert "Difficulty: hard became medium" in client.get(pin(client, saturday, theme)).text
    post(client, slot_url(SEARCH, "move"), revision=1, to=seen_name(saturday, 1), swap=True)
    post(client, slot_url(SEARCH, "reroll"), revision=2)
    post(client, slot_url(saturday, "reject"), revision=2, reason="Dull")
    assert [slot_at(desk.site, each).difficulty for each in (SEARCH, saturday)] == usual == ["easy", "hard"]


def test_a_move_onto_an_approved_puzzle_is_asked_about_and_can_be_undone(desk):
    client = desk.client()
    post(client, slot_url(key(2), "save"), revision=1, clue="A newer clue", approve=True)
    before = [desk.puzzle(key(offset)) for offset in (1, 2)]
    unasked = client.post(slot_url(key(1), "move"), data={"revision": 1, "to": seen_name(key(2), 2)})
    assert (unasked.status_code, "approved puzzle" in unasked.text) == (409, True)

    page, questions = desk.page(slot_url(key(1), "move")), []
    expect(page.locator(f"[data-date='{day(2)}']")).to_contain_text("A newer clue")
    page.once("dialog", lambda question: (questions.append(question.message), question.accept()))
    click(page, "Move here", page.locator(f"[data-date='{day(2)}']"))
    expect(page.locator("#toast")).to_contain_text("in place of the approved puzzle")
    assert "Wed 6 Jan has an approved puzzle" in questions[0]
    press(page, "u")
    expect(page.locator("#toast")).to_contain_text("Undone")
    assert [desk.puzzle(key(offset)) for offset in (1, 2)] == before
    assert [slot_at(desk.site, key(offset)).state for offset in (1, 2)] == ["draft", "approved"]


@pytest.mark.parametrize("game", ["strands", "wordsearch", "boggle", "lexagons"])
def test_a_word_is_taken_out_of_a_published_puzzle_and_the_rest_is_kept(new_desk, game):
    desk, today = new_desk(games=game, days_ahead=0), key(0, game)
    client, (slot, revision) = desk.client(), desk.stored(today)

    def counting(puzzle):
        if game == "lexagons":
            return {word for _, _, level in puzzle.levels() for word in level.wins}
        return set(puzzle.bonus) if game == "strands" else {entry.word for entry in puzzle.words}

    before = counting(revision.document(slot).parsed())
    word = max(sorted(before), key=len)
    assert save(client, bench(client, today, "words", out=word), note="A word is out.")["warned"] is False
    slot, revision = desk.stored(today)
    assert published(desk.site, today)["puzzle"] == revision.puzzle
    assert counting(revision.document(slot).parsed()) == before - {word}
    assert check(revision.document(slot)) == []


def test_one_lexagons_level_is_replaced_and_a_boggle_standard_overruled_in_the_browser(new_desk):
    desk = new_desk(games="lexagons,boggle", days_ahead=1)
    lexagons, boggle = key(1, "lexagons"), key(1, "boggle")
    page, before = desk.page(slot_url(lexagons, "edit")), desk.puzzle(lexagons)["modes"]
    page.get_by_label("Level").select_option("regular-3")
    click(page, "Replace it")
    expect(page.locator(".differences")).to_contain_text("Changed: Level 3")
    click(page, "Save as draft")
    expect(page.locator("#toast")).to_contain_text("revision 2")
    after = desk.puzzle(lexagons)["modes"]
    assert [
        (mode, at) for mode in before for at, old in enumerate(before[mode]) if old != after[mode][at]
    ] == [("regular", 2)]

    long_words = [
        entry["word"]
        for entry in desk.puzzle(boggle)["words"]
        if entry["required"] and len(entry["word"]) >= 8
    ]
    page.goto(slot_url(boggle, "edit", change=Change(bonus=tuple(long_words[1:]))))
    page.get_by_label("Word to take out").fill(long_words[0])
    click(page, "Take it out")
    expect(page.locator("#overruled")).to_be_visible()
    click(page, "Save and approve")
    expect(page.locator("#toast")).to_contain_text("approved")
    assert long_words[0] not in answers(desk, boggle)


def test_a_correction_logs_what_changed_and_a_rollback_is_logged_as_one(desk):
    client = desk.client()
    assert (
        "Corrected Common Thread, English"
        in post(client, slot_url(key(), "save"), revision=1, clue="Better", note="Oops")["message"]
    )
    back = save(client, slot_url(key(), "edit", change=Change(restore=1)), note="As it was")
    with desk.site.store.reading() as session:
        logged = {entry.action: entry.reason for entry in history(session, slot_at(desk.site, key()))}
    assert logged["corrected"].endswith("became “Better”. Note: Oops")
    assert (logged["rolled back"].startswith("from revision 1"), back["message"][:11]) == (
        True,
        "Rolled back",
    )


def test_refusals_name_puzzles_by_title_and_an_emptied_clue_or_odd_word_is_explained(desk):
    client = desk.client()
    decide(desk.site, review.withdraw, key(1))
    refusal = client.post(slot_url(key(1), "approve"), data={"revision": 1}).json()["error"]
    assert refusal.startswith("Common Thread, English, Tue 5 Jan is withdrawn")
    for step in "edit/clue", "save":
        assert "cannot be empty" in client.post(slot_url(key(2), step), data={"revision": 1, "clue": ""}).text
    assert "No puzzle can have this word" in Page(client.get("/words/en?word=covid-19")).text


def test_a_date_box_waits_for_the_whole_date_and_the_theme_search_for_no_accent(new_desk):
    page = new_desk(stocked=False, languages="en,es").page("/", "admin", locale="en-US")
    page.wait_for_load_state()
    page.get_by_label("First day shown").focus()
    page.keyboard.type("01152027", delay=40)
    assert "from=" not in page.url
    page.keyboard.press("Enter")
    page.wait_for_url("**/?from=2027-01-15")

    page.goto("/themes/es")
    page.wait_for_load_state()
    counts = []
    for sought in "árbol", "ARBOL":
        page.get_by_label("Find a clue").fill(sought)
        counts.append(page.locator("#themes li:visible").count())
    assert 0 < counts[0] == counts[1] < page.locator("#themes li").count()


def test_every_decision_reaches_the_standby_before_it_is_reported_or_warns(desk, monkeypatch):
    monkeypatch.setattr("puzzles.editor.request.refresh_standby", lambda site: "the standby is out of reach")
    client = desk.client()
    assert post(client, slot_url(key(1), "edit/clue"), revision=1, clue="Only tried")["warned"] is False
    for address, fields in (
        (slot_url(key(1), "approve"), {"revision": 1}),
        (slot_url(key(1), "reject"), {"revision": 1, "reason": "Dull"}),
        (slot_url(key(1), "move"), {"revision": 2, "to": seen_name(key(2), 1)}),
        ("/bans/en", {"word": "quokka"}),
    ):
        answer = post(client, address, fields)
        assert (answer["warned"], answer["message"].endswith("The standby is out of reach.")) == (True, True)
    plain = desk.client(scripted=False).post("/bans/en/lift", data={"word": "quokka"})
    assert "The standby is out of reach." in plain.text


def test_a_message_is_hidden_in_a_word_search_and_outlasts_a_re_roll(new_desk):
    desk = new_desk(games="wordsearch", days_ahead=1)
    client, before = desk.client(), answers(desk, SEARCH)
    address = bench(client, SEARCH, "message", message="Well done")
    assert "The letters left over spell Well done" in Page(client.get(address)).text
    save(client, address)
    assert answers(desk, SEARCH) == before
    post(client, slot_url(SEARCH, "reroll"), revision=2)
    assert desk.puzzle(SEARCH)["message"]["text"] == "Well done"
