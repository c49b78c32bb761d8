"""The desk's pages for sponsors and for a day's own words, in a browser."""

from playwright.sync_api import expect

from puzzles.editor.wording import slot_url, theme_url
from puzzles.workbench.bench import Workbench
from tests.editor.desks import click, faults
from tests.logos import SPONSOR, logo_file
from tests.sites import key, slot_at

LOGO = {"name": "fizz.png", "mimeType": "image/png", "buffer": logo_file()}


def fill_in_sponsor(page, link):
    page.get_by_label("Sponsor’s name").fill(SPONSOR.name)
    page.get_by_label("Link").fill(link)
    page.get_by_label("Logo (optional)").set_input_files(LOGO)


def test_a_day_and_a_theme_get_a_sponsor_and_a_refusal_loses_nothing(desk):
    page = desk.page(slot_url(key(1)))
    page.get_by_role("link", name="Sponsor").click()
    fill_in_sponsor(page, "http://fizz.example")
    click(page, "Save the sponsor")
    expect(page.locator(".problem")).to_contain_text("must be an https address")
    assert faults(page) == []
    page.get_by_label("Link").fill(SPONSOR.url)
    click(page, "Save the sponsor")
    expect(page.locator(".sponsored")).to_contain_text(SPONSOR.name)
    assert Workbench(desk.site, key(1)).current.sponsor == SPONSOR
    page.wait_for_load_state()
    page.get_by_role("link", name="Test-play").click()
    expect(page.frame_locator("iframe").locator(".sponsor img")).to_have_js_property("naturalWidth", 480)
    page.goto(slot_url(key(1), "sponsor"))
    click(page, "Remove the sponsor")
    expect(page.locator("#toast")).to_contain_text("No longer sponsored")

    page.goto(theme_url("en", slot_at(desk.site, key(2)).theme_id))
    page.set_viewport_size({"width": 390, "height": 800})
    assert len({page.locator(f"[name={name}]").bounding_box()["y"] for name in ("first", "last")}) == 1
    page.locator("summary", has_text="Sponsor").click()
    fill_in_sponsor(page, SPONSOR.url)
    click(page, "Save the theme")
    expect(page.get_by_alt_text("The present logo")).to_have_js_property("naturalWidth", 480)
    expect(page.locator("#toast")).to_contain_text("will come back by itself")
    assert faults(page) == []
    click(page, "Update it")
    expect(page.locator("#outdated")).to_have_count(0)
    click(page, "Save the theme")
    expect(page.locator("#toast")).to_contain_text("Saved")
    assert Workbench(desk.site, key(2)).current.sponsor == SPONSOR


def test_a_day_is_made_from_a_typed_list_and_given_a_shape(new_desk):
    desk, search = new_desk(games="wordsearch", stocked=False), key(1, "wordsearch")
    page, typed = desk.page(slot_url(search)), "1. 7Up\n2. lemonade\n3. cola, tonic"
    page.get_by_role("link", name="Your own words").click()
    page.get_by_label("Clue").fill("Pop <b>")
    page.get_by_label("Words").fill(typed)
    click(page, "See the board")
    expect(page.locator(".problem")).to_contain_text("as in 7Up=SEVENUP")
    expect(page.get_by_label("Words")).to_have_value(typed)
    assert faults(page) == []
    page.get_by_label("Words").fill(typed.replace("7Up", "7Up=SEVENUP"))
    click(page, "See the board")
    page.get_by_role("link", name="Change the list").click()
    expect(page.get_by_label("Words")).to_have_value("7Up=SEVENUP\nlemonade\ncola\ntonic")
    click(page, "See the board")
    page.get_by_label("Shape").fill("hart")
    click(page, "Shape it")
    expect(page.locator(".problem")).to_contain_text("Did you mean 'heart'")
    page.get_by_label("Shape").fill("heart")
    click(page, "Shape it")
    page.wait_for_url(lambda url: "heart" in url)
    assert (slot_at(desk.site, search), faults(page)) == (None, [])
    click(page, "Save and approve")
    expect(page.locator("#toast")).to_contain_text("approved")
    puzzle = desk.puzzle(search)
    assert (puzzle["theme"], puzzle["respelled"], "outside" in puzzle) == ("Pop <b>", ["SEVENUP"], True)
