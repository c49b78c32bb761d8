import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from playwright.sync_api import expect

from puzzles.editor.wording import seen_name, slot_url, theme_url
from puzzles.editorial.changes import MOST_NUMBER, Change
from puzzles.editorial.themes import Writing, version_of
from puzzles.pipeline.runs import run_nightly, run_release
from puzzles.pipeline.summary import RunFailedError
from tests.editor.desks import PASSWORD, click, press
from tests.sites import day, key, published, slot_at, story

pytestmark = pytest.mark.xdist_group("editor")


def reword(client, slot_key, clue, revision=1):
    return client.post(slot_url(slot_key, "save"), data={"revision": revision, "clue": clue})


def test_every_action_on_a_stale_revision_is_refused_with_what_changed(desk):
    reword(desk.client("admin"), key(1), "Their clue").raise_for_status()
    client, before = desk.client(), desk.log_length()
    stale, fresh = seen_name(key(1), 1), seen_name(key(2), 1)
    actions = ("approve", "reject", "reroll", "withdraw", "unpin", "save", "move")
    form = {"revision": 1, "reason": "Mine", "clue": "My clue", "to": fresh}
    forms = [(slot_url(key(1), action), form) for action in actions] + [
        (slot_url(key(2), "move"), {"revision": 1, "to": stale}),
        ("/queue/approve", {"slot": [fresh, stale]}),
        ("/queue/unapprove", {"slot": stale}),
        ("/bans/en/replace", {"slot": stale}),
    ]
    for path, fields in forms:
        answer = client.post(path, data=fields)
        assert (answer.status_code, answer.json()["changed"]) == (409, True), path
        assert "edited by admin" in answer.text
        assert "Their clue" in answer.text
    assert {client.post(slot_url(key(1), action)).status_code for action in actions} == {400}
    assert desk.log_length() == before


def test_without_the_script_a_refusal_gives_back_what_was_typed(desk):
    answer = desk.client(scripted=False).post(
        slot_url(key(1), "reject"), data={"revision": 7, "reason": "<Mine>"}
    )
    assert (answer.status_code, "&lt;Mine&gt;</textarea>" in answer.text) == (409, True)


def test_a_rejection_that_is_overtaken_shows_the_new_card_and_keeps_its_reason(desk):
    page = desk.page("/queue")
    press(page, "r")
    reword(desk.client("admin"), key(1), "Their clue")
    page.keyboard.type("My careful reason\n")
    expect(page.get_by_role("alert")).to_contain_text("edited by admin")
    expect(page.locator(".clue")).to_have_text("Their clue")
    press(page, "r")
    expect(page.get_by_label("Reason")).to_have_value("My careful reason")


def test_an_edit_that_is_overtaken_keeps_its_text_and_can_be_carried_over(desk):
    page = desk.page(slot_url(key(1), "edit", revision=1))
    page.get_by_label("Clue").fill("My clue")
    desk.client("admin").post(slot_url(key(1), "reroll"), data={"revision": 1})
    click(page, "Save as draft")
    expect(page.get_by_role("alert")).to_contain_text("re-rolled by admin")
    click(page, "Look again")
    page.get_by_role("link", name="Carry my changes over").click()
    page.wait_for_url("**revision=2")
    expect(page.get_by_label("Clue")).to_have_value("My clue")
    click(page, "Save as draft")
    expect(page.locator("#toast")).to_contain_text("revision 3")
    assert desk.puzzle(key(1))["theme"] == "My clue"


def test_a_theme_that_is_overtaken_says_how_and_keeps_the_typed_words(desk):
    theme = desk.site.newsroom("en").themes[slot_at(desk.site, key(1)).theme_id]
    page, mine = desk.page(theme_url("en", theme.id)), Writing.of(theme).words + ", jackalope"
    page.locator("[name=words]").fill(mine)
    theirs = Writing.of(theme).model_dump() | {
        "clue": "Theirs",
        "theme": theme.id,
        "version": version_of(theme),
    }
    desk.client("admin").post("/themes/en/save", data=theirs).raise_for_status()
    click(page, "Save the theme")
    expect(page.get_by_role("alert")).to_contain_text("changed by admin")
    click(page, "Look again")
    expect(page.locator("[name=clue]")).to_have_value("Theirs")
    expect(page.locator("[name=words]")).to_have_value(mine)


def test_being_signed_out_in_the_middle_of_a_theme_loses_none_of_it(desk):
    page = desk.page("/themes/en/write")
    page.locator("[name=clue]").fill("Heads up")
    page.locator("[name=words]").fill("robin, wren")
    desk.site.clock.advance(days=15)
    click(page, "Save the theme")
    click(page, "Reload, keeping my text")
    page.get_by_label("Name").fill("editor")
    page.get_by_label("Password").fill(PASSWORD)
    click(page, "Sign in")
    expect(page.locator("[name=words]")).to_have_value("robin, wren")


def test_an_edit_begun_before_a_withdrawal_does_not_bring_the_puzzle_back(desk):
    admin, client = desk.client("admin"), desk.client()
    form = {"revision": 1, "clue": "Mended", "note": "A typo", "reason": "In bad taste"}
    for slot_key in key(), key(1):
        admin.post(slot_url(slot_key, "withdraw"), data=form).raise_for_status()
        refusal = client.post(slot_url(slot_key, "save"), data=form).json()
        assert refusal["changed"]
        assert "withdrawn by admin" in refusal["error"]
        assert "In bad taste" in refusal["error"]
        assert (published(desk.site, slot_key), slot_at(desk.site, slot_key).state) == (None, "withdrawn")

    assert 'name="revive" value="True"' in client.get(slot_url(key(1), "edit")).text
    revived = client.post(slot_url(key(1), "save"), data=form | {"revive": True}).json()
    # An undo would store the withdrawn puzzle as a draft, which goes out by policy.
    assert (revived["revision"], revived["undo"]) == (2, None)


def test_pinning_a_theme_does_not_drop_changes_that_are_not_saved(desk):
    page = desk.page(theme_url("en", slot_at(desk.site, key(1)).theme_id))
    page.locator("[name=clue]").fill("A better clue")
    page.get_by_label("Date").fill(str(day(9)))
    click(page, "See the board")
    expect(page.get_by_role("alert")).to_contain_text("Save your changes")
    expect(page.locator("[name=clue]")).to_have_value("A better clue")
    click(page, "Save the theme")
    expect(page.locator("#toast")).to_contain_text("Saved")
    click(page, "See the board")
    expect(page.locator(".clue")).to_have_text("A better clue")


def test_an_approval_can_still_be_undone_after_a_later_re_roll_is(desk):
    page, before = desk.page("/queue"), desk.puzzle(key(1))
    for pressed in "akouu":
        press(page, pressed)
    page.locator("main:not([aria-busy])").wait_for()
    slot, revision = desk.stored(key(1))
    assert (slot.state, slot.revision, revision.puzzle) == ("draft", 3, before)


def test_an_undo_that_did_not_reach_the_desk_can_be_tried_again(desk):
    page = desk.page("/queue")
    press(page, "a")
    page.route("**/unapprove", lambda route: route.abort(), times=1)
    press(page, "u")
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    assert slot_at(desk.site, key(1)).state == "approved"
    press(page, "u")
    expect(page.locator("#toast")).to_contain_text("Undone")
    assert slot_at(desk.site, key(1)).state == "draft"


def test_undoing_a_pin_brings_back_the_pin_before_it(desk):
    client, themes = desk.client(), [slot_at(desk.site, key(offset)).theme_id for offset in (0, 2)]
    for revision, theme in enumerate(themes, 1):
        form = {"revision": revision, "change": str(Change(attempt=revision, theme=theme, pin=True))}
        undo = client.post(slot_url(key(1), "save"), data=form).json()["undo"]
    client.post(undo["url"], data=dict(undo["fields"])).raise_for_status()
    slot = slot_at(desk.site, key(1))
    assert (slot.theme_id, slot.pinned) == (themes[0], True)


def test_a_change_cannot_use_up_a_slots_attempts(desk):
    change = Change(attempt=MOST_NUMBER, theme=slot_at(desk.site, key(1)).theme_id)
    answer = desk.client().post(slot_url(key(1), "save"), data={"revision": 1, "change": str(change)})
    assert (answer.status_code, slot_at(desk.site, key(1)).attempt) == (400, 0)


def test_a_board_that_would_differ_from_the_one_shown_is_not_saved(desk):
    theme = slot_at(desk.site, key(1)).theme_id
    form = {"revision": 1, "change": str(Change(attempt=1, theme=theme)), "mark": "of another board"}
    assert desk.client().post(slot_url(key(1), "save"), data=form).status_code == 409
    assert slot_at(desk.site, key(1)).revision == 1


def test_approve_edit_and_release_racing_never_publish_an_unapproved_revision(new_desk, database_url):
    desk = new_desk(database_url=database_url, stocked=False, review="required", days_ahead=10)
    with pytest.raises(RunFailedError):
        run_nightly(desk.site)
    approver, editor, start = desk.client("admin"), desk.client(), threading.Barrier(3)

    def racing(work):
        start.wait()
        with suppress(RunFailedError):  # a day with nothing approved is a gap
            return work()

    for offset in range(1, 11):
        desk.site.clock.advance(days=1)
        today = key(offset)

        def approve(today=today):
            return approver.post(slot_url(today, "approve"), data={"revision": 1})

        if offset % 2:  # then the race is between the edit and the release
            approve()
        racers = [
            approve,
            lambda today=today: reword(editor, today, "Unseen"),
            lambda: run_release(desk.site),
        ]
        with ThreadPoolExecutor(3) as pool:
            approval, edit, _ = pool.map(racing, racers)
        with suppress(RunFailedError):
            run_release(desk.site)
        assert {approval.status_code, edit.status_code} <= {200, 409}
        if edit.status_code == 200:
            assert (published(desk.site, today), slot_at(desk.site, today).state) == (None, "draft")
        else:
            assert published(desk.site, today)["revision"] == 1
            assert (1, "approved", "admin") in story(desk.site, today)
