"""Ways to play each game in a browser, as a person would: by mouse, by finger or by keyboard alone."""

import re


def cell_button(page, cell):
    return page.locator(f'[data-cell="{cell[0]},{cell[1]}"]')


def middles(page, cells):
    """Where the cells are on the screen, once the board is in view."""
    return page.evaluate(
        """cells => {
            document.querySelector('[data-part=board]').scrollIntoView({block: 'nearest'});
            return cells.map(cell => {
                const box = document.querySelector(`[data-cell="${cell}"]`).getBoundingClientRect();
                return [box.x + box.width / 2, box.y + box.height / 2];
            });
        }""",
        [list(cell) for cell in cells],
    )


def glance(page):
    """Takes the time that a person needs to see what is new. A quicker press on it is dropped."""
    page.clock.fast_forward(450)


class Mouse:
    def __init__(self, page):
        self.page = page

    def trace(self, path):
        first, *rest = middles(self.page, path)
        self.page.mouse.move(*first)
        self.page.mouse.down()
        for point in rest:
            self.page.mouse.move(*point)
        self.page.mouse.up()

    def line(self, path):
        self.trace([path[0], path[-1]])

    def click(self, x, y):
        self.page.mouse.click(x, y)

    def pick(self, cell):
        self.click(*middles(self.page, [cell])[0])

    def press(self, selector):
        box = self.page.evaluate(
            """selector => {
                const button = document.querySelector(selector);
                button.scrollIntoView({block: 'nearest'});
                return button.getBoundingClientRect().toJSON();
            }""",
            selector,
        )
        self.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


class Finger(Mouse):
    """Needs a context with touch."""

    def trace(self, path):
        session = self.page.context.new_cdp_session(self.page)
        for at, (x, y) in enumerate(middles(self.page, path)):
            kind = "touchMove" if at else "touchStart"
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        session.detach()

    def pick(self, cell):
        self.page.touchscreen.tap(*middles(self.page, [cell])[0])

    def press(self, selector):
        glance(self.page)
        self.page.tap(selector)


class Keyboard:
    """Never touches the pointer, and moves the focus only by keys."""

    def __init__(self, page):
        self.page = page

    def reach(self, selector):
        for _ in range(60):
            if self.page.evaluate("selector => document.activeElement.matches(selector)", selector):
                return
            self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {selector}")

    def press(self, selector):
        glance(self.page)
        self.reach(selector)
        self.page.keyboard.press("Enter")

    def focused(self):
        return [int(part) for part in self.page.evaluate("document.activeElement.dataset.cell").split(",")]

    def walk(self, start, cell, *then):
        """One chord holds the keys down in order, and costs far less than a call for each."""
        down, right = cell[0] - start[0], cell[1] - start[1]
        keys = ["ArrowDown"] * down + ["ArrowUp"] * -down + ["ArrowRight"] * right + ["ArrowLeft"] * -right
        if keys or then:
            self.page.keyboard.press("+".join([*keys, *then]))

    def select(self, cells):
        self.reach("[data-cell]")
        here = self.focused()
        for cell in cells:
            self.walk(here, cell, "Space")
            here = cell

    def trace(self, path):
        self.select(path)
        self.page.keyboard.press("Enter")

    def line(self, path):
        self.select([path[0], path[-1]])

    def go_to_hex(self, cell):
        self.reach("[data-cell]")
        here = self.focused()
        self.walk([here[1], 0], [cell[1], 0])
        self.walk([0, self.focused()[0]], [0, cell[0]])

    def pick(self, cell):
        self.go_to_hex(cell)
        self.page.keyboard.press("Enter")


def theme_entries(puzzle):
    return [*puzzle["words"], puzzle["spangram"]]


def required_entries(puzzle):
    return [entry for entry in puzzle["words"] if entry["required"]]


def route(level, to_word=True, letters=None):
    """The chunks that lead to a word, or to a trick, or None."""
    letters = letters or level["start"]
    is_word = any(entry["word"] == letters for entry in level["words"])
    if is_word or letters not in level["choices"]:
        return [] if is_word == to_word else None
    for chunk in level["choices"][letters]:
        if (rest := route(level, to_word, letters + chunk)) is not None:
            return [chunk, *rest]
    return None


def grow(hand, levels, to_word=True):
    for number, level in enumerate(levels):
        if number:
            hand.press("[data-part=next]")
        for chunk in route(level, to_word) or route(level):
            hand.press(f'[data-chunk="{chunk}"]')


def hex_distance(a, b):
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]), abs(a[0] + a[1] - b[0] - b[1]))


def reckless_moves(puzzle):
    """Moves that head for dangers and keep off goals, until the energy is gone."""
    span = range(-puzzle["radius"], puzzle["radius"] + 1)
    board = [[q, r] for q in span for r in span if abs(q + r) <= puzzle["radius"]]
    seen, costs = [puzzle["start"]], puzzle["energy"]
    energy = costs["start"]
    while energy >= costs["move"]:
        near = [
            c for c in board if c not in seen + puzzle["goals"] and any(hex_distance(c, s) == 1 for s in seen)
        ]
        hidden = [danger for danger in puzzle["dangers"] if danger not in seen]
        seen.append(min(near, key=lambda cell: min((hex_distance(cell, d) for d in hidden), default=0)))
        energy -= costs["move"] + costs["danger"] * (seen[-1] in hidden)
    return seen[1:]


def win_strands(hand, puzzle):
    for entry in theme_entries(puzzle):
        hand.trace(entry["path"])


def win_wordsearch(hand, puzzle):
    for number, entry in enumerate(puzzle["words"]):
        hand.line(entry["path"][:: -1 if number % 2 else 1])


def win_boggle(hand, puzzle):
    for number, entry in enumerate(required_entries(puzzle)):
        if isinstance(hand, Keyboard) and number > 2 and entry["word"].isascii():
            hand.page.keyboard.type(entry["word"].lower() + "\n")
        else:
            hand.trace(entry["path"])


def win_lexagons(hand, puzzle):
    grow(hand, puzzle["modes"]["chilled"])


def win_hex(hand, puzzle):
    for cell in puzzle["solution"]:
        hand.pick(cell)


WINS = {
    "strands": win_strands,
    "wordsearch": win_wordsearch,
    "boggle": win_boggle,
    "lexagons": win_lexagons,
    "hex": win_hex,
}


def win(hand, document):
    WINS[document.game](hand, document.puzzle)


def number_in(page, selector):
    return int(re.search(r"\d+", page.inner_text(selector))[0])


def outcome(page):
    return page.get_attribute("#play", "data-outcome")


def result(page):
    """The dialog that follows the last move."""
    page.clock.fast_forward(1000)
    page.wait_for_selector("#result[open]")
    return page.locator("#result")


def wait_a_minute(page):
    page.clock.fast_forward(60_000)


def share_text(page):
    """The day's result as the statistics dialog offers it, which is left closed."""
    if not page.locator("#result[open]").count():
        page.click("#open-stats")
    text = page.inner_text("#share-text")
    page.keyboard.press("Escape")
    return text


def stop_the_clock(page):
    """So that presses are as quick as an impatient hand's, however busy the machine."""
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 10)
