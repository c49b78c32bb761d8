"""What holds on every page: text stays text, axe is content, and years of archive cost no queries."""

import pytest
from playwright.sync_api import expect
from sqlalchemy import Engine, event, insert, select

from puzzles.editor.wording import slot_url, theme_url
from puzzles.editorial.changes import Change
from puzzles.games.registry import GAME_IDS
from puzzles.store.tables import Revision, Slot, Start
from tests.editor.desks import click, faults, press
from tests.sites import day, key

pytestmark = pytest.mark.xdist_group("editor")
MARKUP = "\"'></title></textarea></script><img id=planted src=x>{{7*7}}"
BIRDS = "robin, wren, heron, eagle, sparrow, swallow, finch, raven, magpie, pelican, stork"


def settled(page):
    expect(page.locator("[data-load], .waiting")).to_have_count(0)
    if page.locator("#trial").count() and page.locator("[name=words]").input_value():
        expect(page.locator(".trials")).to_be_visible()


def test_markup_in_a_clue_a_reason_a_note_or_a_name_shows_as_text_everywhere(desk):
    page = desk.page("/", MARKUP, like="admin")
    client, admin = desk.client(MARKUP), desk.page("/", "admin")
    pinned = str(Change(attempt=1, pin=True).but(theme="title-textarea-script-img-id-planted-src"))
    for path, form in (
        ("/themes/en/save", {"clue": MARKUP, "spangrams": "bird watching", "words": BIRDS}),
        (slot_url(key(1), "save"), {"revision": 1, "change": pinned}),
        (slot_url(key(2), "reject"), {"revision": 1, "reason": MARKUP}),
        (slot_url(key(), "save"), {"revision": 1, "clue": MARKUP, "note": MARKUP}),
        ("/bans/en", {"word": "flood", "reason": MARKUP}),
        ("/runs/release", {}),
    ):
        client.post(path, data=form).raise_for_status()
    slot_pages = [slot_url(key(1), name) for name in ("", "edit", "alternatives", "move", "play")]
    stale = slot_url(key(), "edit", revision=1)
    lists = ["/queue", "/themes/en", theme_url("en", Change.read(pinned).theme), "/people", "/log", "/runs"]
    for path in (*slot_pages, slot_url(key(2)), slot_url(key()), slot_url(key(2), "move"), stale, *lists):
        admin.goto(path)
        settled(admin)
        expect(admin.locator("main")).to_contain_text(MARKUP)
        assert admin.locator("#planted").count() == 0, path

    expect(page.locator(".me")).to_contain_text(MARKUP)
    admin.goto("/people")
    admin.once("dialog", lambda question: question.accept())
    click(admin, "Remove")
    expect(admin.locator("#toast")).to_contain_text(MARKUP)
    admin.goto("/bans/en")
    admin.locator(".field [name=word]").fill("<img id=planted>")
    click(admin, "Ban it")
    expect(admin.get_by_role("alert")).to_contain_text("<img id=planted>")
    assert admin.locator("#planted").count() == 0


@pytest.mark.parametrize(
    ("width", "scheme"), [(1280, "light"), pytest.param(390, "dark", marks=pytest.mark.soak)]
)
def test_axe_finds_nothing_serious_and_nothing_is_too_wide(new_desk, width, scheme):
    desk = new_desk(games=GAME_IDS, days_ahead=1)
    look = {"viewport": {"width": width, "height": 800}, "color_scheme": scheme}
    found = faults(desk.page(desk.first_link, None, **look)) + faults(desk.page("/sign-in", None, **look))
    client, answer = desk.client(), desk.puzzle(key(1, "wordsearch"))["words"][0]["word"]
    client.post("/bans/en", data={"word": answer}).raise_for_status()
    client.post("/words/en/rule", data={"word": "blorp", "standing": "required"}).raise_for_status()
    page = desk.page("/queue", "admin", **look)
    for game in GAME_IDS:
        expect(page.locator(f".board.{game}")).to_be_visible()
        found += faults(page)
        press(page, "j")
    press(page, "r")
    found += faults(page)
    for path in (
        *("/", "/queue/sheet", "/bans/en", "/words/en?word=blorp", "/runs", "/people", "/account", "/log"),
        *("/runs/release", f"/runs/backfill?first=2016-01-01&last={day(0)}&lang=en&game=hex"),
        *(slot_url(key(1), name) for name in ("", "edit", "alternatives", "move")),
        *(
            slot_url(key(0, "boggle"), "edit"),
            slot_url(key(1, "lexagons"), "edit"),
            slot_url(key(9)),
            "/nowhere",
        ),
        theme_url("en", desk.stored(key(1))[0].theme_id),
    ):
        page.goto(path)
        settled(page)
        found += faults(page)
    page.goto("/themes/en")
    page.wait_for_load_state()
    page.get_by_label("Find a clue").fill("bird")
    assert 0 < page.locator("#themes li:visible").count() < 40
    assert found + faults(page) == []


def test_every_tab_is_in_sight_on_a_narrow_screen(new_desk):
    page = new_desk(stocked=False).page("/account", "admin")
    tabs = page.get_by_role("navigation", name="Main").get_by_role("link").all()
    assert len(tabs) > 1
    for width in 320, 390, 901:
        page.set_viewport_size({"width": width, "height": 800})
        for tab in tabs:
            expect(tab).to_be_in_viewport(ratio=0.99)


def test_the_calendar_and_the_queue_make_as_many_queries_with_ten_years_as_with_a_month(new_desk):
    desk = new_desk(games="strands,hex")
    client, statements = desk.client(), []

    def archive(offsets):
        """Today's puzzles again, as if they had been published on each of these days."""
        with desk.site.store.writing() as session:
            for game in "strands", "hex":
                slot, revision = desk.stored(key(0, game))
                fields = {c.name: getattr(slot, c.name) for c in Slot.__table__.columns if c.name != "id"}
                rows = [fields | {"date": day(offset)} for offset in offsets]
                numbers = session.scalars(insert(Slot).returning(Slot.id), rows).all()
                content = revision.content().model_dump(mode="json") | {"number": 1}
                session.execute(insert(Revision), [content | {"slot_id": number} for number in numbers])
            for start in session.scalars(select(Start)):
                start.date = day(offsets[0])

    def note(connection, cursor, statement, *_):
        statements.append(cursor.rowcount)

    def cost(path):
        """The queries, and the rows that they gave."""
        statements.clear()
        event.listen(Engine, "after_cursor_execute", note)
        try:
            client.get(path).raise_for_status()
        finally:
            event.remove(Engine, "after_cursor_execute", note)
        return len(statements), sum(statements)

    archive(range(-30, 0))
    with_a_month = [cost(path) for path in ("/", "/queue")]
    archive(range(-3653, -30))
    assert [cost(path) for path in ("/", "/queue")] == with_a_month
    assert all(queries for queries, _ in with_a_month)
