import pytest
from playwright.sync_api import expect

from puzzles.games.registry import GAME_IDS
from tests.samples import sample_document
from tests.site.playing import (
    Finger,
    Keyboard,
    Mouse,
    cell_button,
    glance,
    grow,
    hex_distance,
    middles,
    number_in,
    outcome,
    reckless_moves,
    required_entries,
    result,
    route,
    theme_entries,
    win,
)


def easy(game, language="en"):
    return sample_document(game, language, "easy")


def with_puzzle(game, **puzzle):
    return easy(game).model_copy(update={"puzzle": puzzle})


def readout(page):
    return page.locator("[data-part=readout]")


def answers(document):
    levels = [level for mode in document.puzzle.get("modes", {}).values() for level in mode]
    return [entry["word"] for part in (document.puzzle, *levels) for entry in part.get("words", ())]


@pytest.mark.parametrize("hand", [Mouse, Keyboard])
@pytest.mark.parametrize("game", GAME_IDS)
def test_a_game_is_won_and_shared_without_spoilers_and_stays_won(start, host, game, hand):
    document = easy(game)
    page = start(document, permissions=["clipboard-read", "clipboard-write"])
    win(hand(page), document)
    expect(result(page)).to_contain_text("Well done!")
    assert number_in(page, "#streak") == 1
    hand(page).press("#share")
    expect(page.locator("#shared")).to_contain_text("Copied")
    _, *body, address = page.evaluate("navigator.clipboard.readText()").upper().splitlines()
    assert body
    assert address == host.address(document).upper()
    own_words = {"WORD", "WORDS", "HINT", "HINTS", "POINT", "POINTS", "BONUS", "CHILLED"}
    assert not (set(" ".join(body).split()) - own_words) & set(answers(document))
    page.reload()
    assert outcome(page) == "won"
    expect(page.locator("dialog[open]")).to_have_count(0)


@pytest.mark.parametrize(
    ("game", "language"),
    [
        ("strands", "sv"),
        ("hex", "es"),
        pytest.param("wordsearch", "de", marks=pytest.mark.soak),
        pytest.param("boggle", "sv", marks=pytest.mark.soak),
        pytest.param("lexagons", "es", marks=pytest.mark.soak),
    ],
)
def test_a_game_is_won_by_finger_in_another_language(start, game, language):
    page = start(easy(game, language), has_touch=True, is_mobile=True)
    win(Finger(page), easy(game, language))
    expect(result(page)).to_contain_text({"sv": "Snyggt", "de": "Geschafft", "es": "Enhorabuena"}[language])


@pytest.mark.parametrize("hand", [Mouse, Keyboard])
def test_hex_is_lost_when_the_energy_is_gone_and_a_replay_does_not_count(start, hand):
    document = easy("hex")
    page = start(document)
    for cell in reckless_moves(document.puzzle):
        hand(page).pick(cell)
    expect(result(page)).to_contain_text("Out of energy")
    page.keyboard.press("Escape")
    hand(page).press("[data-part=again]")
    win(hand(page), document)
    expect(result(page)).to_contain_text("practice")
    assert (number_in(page, "#played"), number_in(page, "#win_rate")) == (1, 0)


@pytest.mark.parametrize("hand", [Mouse, Keyboard])
def test_lexagons_is_lost_to_tricks_and_then_shows_the_tree(start, hand):
    document = sample_document("lexagons")
    levels = document.puzzle["modes"]["fiendish"]
    page = start(document)
    expect(page.locator(".tree")).to_have_count(0)
    hand(page).press("[data-part=modes] button:last-child")
    grow(hand(page), levels, to_word=False)
    expect(result(page)).to_contain_text("Not this time")
    for entry in levels[-1]["words"]:
        expect(page.locator(".tree")).to_contain_text(f"{entry['display']} +{entry['points']}")
    expect(page.locator(".tree g.trick.taken")).to_have_count(1)


def test_the_solution_to_one_lexagons_mode_leaves_the_others_to_play(start):
    document = easy("lexagons")
    page = start(document)
    page.click("#open-solution")
    page.click("#reveal")
    expect(page.locator(".tree")).to_be_visible()
    page.get_by_role("button", name="Regular").click()
    expect(page.locator(".tree")).to_have_count(0)
    level = document.puzzle["modes"]["regular"][0]
    letters = level["start"]
    for chunk in route(level):
        glance(page)
        page.keyboard.press(str(level["choices"][letters].index(chunk) + 1))
        letters += chunk
    points = next(entry["points"] for entry in level["words"] if entry["word"] == letters)
    assert number_in(page, "[data-part=score]") == points


@pytest.mark.parametrize("hand", [Mouse, Keyboard])
def test_boggle_is_lost_when_its_timer_runs_out_and_can_be_played_on(start, hand):
    document = easy("boggle")
    first, second, *_ = required_entries(document.puzzle)
    page = start(document)
    page.clock.fast_forward("10:00")
    hand(page).press("[data-part=timer]")
    page.clock.fast_forward("02:00")
    hand(page).trace(first["path"])
    assert outcome(page) == ""
    page.clock.fast_forward("01:01")
    expect(result(page)).to_contain_text("Time’s up")
    page.keyboard.press("Escape")
    hand(page).trace(second["path"])
    assert number_in(page, "[data-part=count]") == 1
    hand(page).press("[data-part=timer]")
    hand(page).trace(second["path"])
    assert number_in(page, "[data-part=count]") == 2


def small_boggle(grid, word, path, **rules):
    entry = {"word": word, "display": word.lower(), "points": 1, "required": True, "path": path}
    return with_puzzle("boggle", grid=grid, words=[entry], **{"min_length": 3, "crossing": False} | rules)


CROSSED = [[0, 0], [1, 1], [0, 1], [1, 0]]


def test_a_crossing_path_is_refused_with_the_reason(start):
    page = start(small_boggle([["W", "R"], ["D", "O"]], "WORD", CROSSED))
    Mouse(page).trace(CROSSED)
    expect(readout(page)).to_have_text("A trail may not cross itself")
    for cell in CROSSED:
        Mouse(page).pick(cell)
    expect(readout(page)).to_have_text("A trail may not cross itself")
    page.keyboard.press("Escape")
    page.keyboard.type("word\n")
    expect(readout(page)).to_have_text("A trail may not cross itself")
    assert outcome(page) == ""


def test_a_path_may_cross_where_the_puzzle_allows_it(start):
    page = start(small_boggle([["W", "R"], ["D", "O"]], "WORD", CROSSED, crossing=True))
    Mouse(page).trace(CROSSED)
    assert outcome(page) == "won"


@pytest.mark.parametrize("typed", [False, True])
def test_quit_on_three_tiles_is_four_letters(start, typed):
    path = [[0, 0], [0, 1], [1, 1]]
    page = start(small_boggle([["QU", "I"], ["X", "T"]], "QUIT", path, min_length=4))
    if typed:
        page.keyboard.type("quz\n")
        expect(readout(page)).to_have_text("QUZ cannot be traced here")
        page.keyboard.type("quit\n")
    else:
        Mouse(page).trace(path)
    assert outcome(page) == "won"
    expect(page.locator("h3.done")).to_have_text("4 letters 1 of 1")


def test_a_bonus_word_scores_but_is_not_needed(start):
    document = easy("boggle")
    bonus = next(entry for entry in document.puzzle["words"] if not entry["required"])
    page = start(document, has_touch=True)
    Finger(page).trace(bonus["path"])
    expect(readout(page)).to_contain_text("Bonus!")
    assert (number_in(page, "[data-part=score]"), number_in(page, "[data-part=count]")) == (
        bonus["points"],
        0,
    )
    for cell in [*bonus["path"], bonus["path"][-1]]:
        Finger(page).pick(cell)
    expect(readout(page)).to_contain_text("already found")


def placed(word, *path):
    return {"word": word, "display": word.lower(), "path": list(path)}


def small_strands():
    """JACKALOPE is in no word list, and NOON can be traced in four orders."""
    rows = ["JACKAL", "NOSEPO", "ONTARS"]
    top = [[0, column] for column in range(6)]
    return with_puzzle(
        "strands",
        grid=[list(row) for row in rows],
        theme="Tall tales",
        spangram=placed("JACKALOPE", *top, [1, 5], [1, 4], [1, 3]),
        words=[
            placed("NOON", [1, 0], [1, 1], [2, 0], [2, 1]),
            placed("STARS", [1, 2], [2, 2], [2, 3], [2, 4], [2, 5]),
        ],
        bonus=["JACK", "STAR", "TARS", "LOPE", "ROPE", "NOSE"],
    )


def test_strands_takes_an_unlisted_theme_word_and_any_order_over_a_words_own_cells(start):
    document = small_strands()
    page = start(document)
    Mouse(page).trace(document.puzzle["spangram"]["path"])
    expect(readout(page)).to_contain_text("jackalope is the key word")
    Mouse(page).trace([[2, 1], [1, 1], [2, 0], [1, 0]])
    expect(readout(page)).to_have_text("✓ noon")
    fills = [
        cell_button(page, cell).locator("span").evaluate("face => getComputedStyle(face).backgroundColor")
        for cell in ([0, 0], [1, 0], [2, 5])
    ]
    assert len(set(fills)) == 3
    expect(page.locator("polyline.spangram, polyline.theme")).to_have_count(2)


def test_three_bonus_words_earn_a_hint_and_three_more_its_order(start):
    page = start(small_strands())
    hint, mouse = page.locator("[data-part=hint]"), Mouse(page)
    jack, star = [[0, column] for column in range(4)], [[1, 2], [2, 2], [2, 3], [2, 4]]
    for path in jack, jack, star, jack[:3], jack[::-1]:
        mouse.trace(path)
    hint.click()
    expect(readout(page)).to_have_text("Find 1 more word to earn a hint")
    mouse.trace([*star[1:], [2, 5]])
    hint.click()
    expect(page.locator(".hinted")).to_have_text(list("NOON"))
    expect(page.locator("#voice")).to_contain_text("N, row 2, column 1")
    ope = [[1, 5], [1, 4], [1, 3]]
    for path in [[0, 5], *ope], [[2, 4], *ope], [[1, 0], [1, 1], [1, 2], [1, 3]]:
        mouse.trace(path)
    hint.click()
    page.reload()
    expect(cell_button(page, [2, 1])).to_have_attribute("data-order", "4")


def test_a_path_is_drawn_as_it_is_traced_and_dragging_back_shortens_it(start):
    page = start(small_strands())
    first, *rest = middles(page, [[0, 0], [0, 4], [0, 3]])
    page.mouse.move(*first)
    page.mouse.down()
    for point in rest:
        page.mouse.move(*point)
    expect(readout(page)).to_have_text("JACK")
    assert page.get_attribute("polyline.tracing", "points").endswith("1,0 2,0 3,0")


def test_a_word_search_drag_may_stray_and_a_hint_points_at_a_start(start):
    document = easy("wordsearch")
    entry, *rest = document.puzzle["words"]
    page = start(document)
    first, (x, y) = middles(page, [entry["path"][0], entry["path"][-1]])
    page.mouse.move(*first)
    page.mouse.down()
    page.mouse.move(x + 6, y - 6, steps=3)
    page.mouse.up()
    expect(page.locator(".wanted .found span:first-child")).to_have_text(entry["display"])
    expect(page.locator(".directions").get_by_role("img")).to_have_count(len(document.puzzle["directions"]))
    page.click("[data-part=hint]")
    expect(page.locator("button.hinted")).to_have_attribute("data-cell", "{},{}".format(*rest[0]["path"][0]))


def test_hex_shows_live_readings_and_a_mark_guards_its_cell(start):
    puzzle = easy("hex").puzzle
    page = start(easy("hex"))
    first, energy = puzzle["solution"][0], puzzle["energy"]["start"]
    cell_button(page, first).click(button="right")
    Mouse(page).pick(first)
    assert number_in(page, "[data-part=energy]") == energy
    page.reload()
    Keyboard(page).go_to_hex(first)
    assert "Marked" in cell_button(page, first).get_attribute("aria-label")
    page.keyboard.press("m")
    hidden = list(puzzle["goals"])
    for cell in puzzle["solution"][:-1]:
        Mouse(page).pick(cell)
        hidden = [goal for goal in hidden if goal != cell]
        shown = [min(hex_distance(puzzle["start"], x) for x in kind) for kind in (puzzle["dangers"], hidden)]
        assert cell_button(page, puzzle["start"]).inner_text().split() == list(map(str, shown))


def test_a_long_press_marks_a_hex_without_opening_it(start):
    first = easy("hex").puzzle["solution"][0]
    page = start(easy("hex"), has_touch=True)
    x, y = middles(page, [first])[0]
    session = page.context.new_cdp_session(page)
    session.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]})
    page.clock.fast_forward(600)
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(page.locator(".comb .marked")).to_have_count(1)
    assert number_in(page, "[data-part=moves]") == 0


@pytest.mark.parametrize("game", ["strands", "wordsearch", "boggle", "hex"])
def test_the_solution_is_shown_only_on_a_confirmed_request_and_is_no_win(start, game):
    page = start(easy(game))
    page.click("#open-solution")
    page.get_by_role("button", name="Keep playing").click()
    assert (outcome(page), page.locator(".given").count()) == ("", 0)
    page.click("#open-solution")
    page.click("#reveal")
    page.reload()
    assert outcome(page) == "revealed"
    assert page.locator(".given").count() >= len(easy(game).puzzle.get("words") or easy(game).puzzle["goals"])
    page.click("#open-result")
    assert (number_in(page, "#played"), number_in(page, "#streak")) == (1, 0)


def test_the_rules_come_on_the_first_visit_only_and_progress_survives_a_reload(site, host, tab):
    document = easy("strands")
    host.publish(site, [document])
    page = tab()
    page.goto(host.address(document))
    expect(page.get_by_role("dialog")).to_contain_text("How to play")
    page.get_by_role("button", name="Play", exact=True).click()
    Mouse(page).trace(theme_entries(document.puzzle)[0]["path"])
    page.reload()
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert number_in(page, "[data-part=count]") == 1


def test_two_tabs_share_their_progress(start):
    first, second, *_ = theme_entries(easy("strands").puzzle)
    page = start(easy("strands"))
    other = page.context.new_page()
    other.goto(page.url)
    Mouse(other).trace(first["path"])
    expect(page.locator("[data-part=count]")).to_contain_text("1 of")
    Mouse(page).trace(second["path"])
    expect(other.locator("[data-part=count]")).to_contain_text("2 of")


@pytest.mark.parametrize(
    "storage",
    [
        "Object.defineProperty(window, 'localStorage', {get() { throw new Error('blocked') }})",
        "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }",
        """Storage.prototype.getItem = key =>
            key.endsWith('seen') ? '{not json' : '{"moves": {"found": 7}, "2027-99-99": "won"}'""",
    ],
    ids=["blocked", "full", "damaged"],
)
def test_a_game_still_plays_when_storage_is_of_no_use(site, host, tab, storage):
    host.publish(site, [small_strands()])
    page = tab()
    page.clock.install()
    page.add_init_script(storage)
    page.goto(host.address(small_strands()))
    page.keyboard.press("Escape")
    win(Mouse(page), small_strands())
    expect(result(page)).to_contain_text("Well done!")
    assert page.is_visible("#unsaved") == ("throw" in storage)
