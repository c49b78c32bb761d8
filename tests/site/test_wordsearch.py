"""Word searches with a shape, a hidden message, or a word inside another."""

import re

from playwright.sync_api import expect

from tests.site.playing import Keyboard, Mouse, cell_button, number_in, result, win
from tests.site.test_pages import faults
from tests.site.test_play import placed, readout, with_puzzle

ROWS = ["xHxIx", "SUNNY", "YxOxU", "xSUNx", "xxQxx"]
"""A small letter is outside the shape."""
CELLS = [[row, column] for row in range(5) for column in range(5)]
INSIDE = [[row, column] for row, column in CELLS if ROWS[row][column].isupper()]


def shaped():
    return with_puzzle(
        "wordsearch",
        grid=[list(row.upper()) for row in ROWS],
        theme="Weather",
        words=[placed("SUNNY", *([1, n] for n in range(5))), placed("SUN", [3, 1], [3, 2], [3, 3])],
        outside=[cell for cell in CELLS if cell not in INSIDE],
        message={"text": "Hi, <you>!", "letters": "HIYOU", "cells": [[0, 1], [0, 3], [2, 0], [2, 2], [2, 4]]},
    )


def test_a_word_inside_a_longer_one_is_explained_and_does_not_count(start):
    page = start(shaped())
    for line in [[1, 0], [1, 2]], [[1, 2], [1, 0]]:
        Mouse(page).line(line)
        expect(readout(page)).to_have_text("That is part of a longer word.")
    Mouse(page).line([[2, 0], [2, 4]])
    expect(readout(page)).to_have_text("YOU is not in the word list")
    assert number_in(page, "[data-part=count]") == 0


def test_arrow_keys_reach_every_cell_of_a_shape_and_no_blank(start):
    page = start(shaped())
    Keyboard(page).reach("[data-cell]")
    reached = []
    for row in range(5):
        page.keyboard.press("Home")
        for _ in (cell for cell in INSIDE if cell[0] == row):
            reached.append(Keyboard(page).focused())
            page.keyboard.press("ArrowRight")
        page.keyboard.press("ArrowDown")
    assert reached == INSIDE
    assert page.get_by_role("grid").get_by_role("button").count() == len(INSIDE)


def test_the_message_is_revealed_on_finishing_and_is_not_shared(start):
    page = start(shaped())
    assert "you" not in page.inner_text("#play")
    win(Mouse(page), shaped())
    expect(page.locator("#voice")).to_contain_text("Hidden message: Hi, <you>!")
    expect(page.locator("[data-part=message]")).to_have_text("Hi, <you>!")
    expect(page.locator(".spells")).to_have_text(list("HIYOU"))
    assert "Hidden message" in cell_button(page, [0, 1]).get_attribute("aria-label")
    assert faults(page) == []
    expect(result(page)).to_contain_text("Hi, <you>!")
    assert "you" not in page.inner_text("#share-text")


def test_print_leaves_out_the_cells_outside_and_has_a_blank_for_each_letter(site, host, tab):
    host.publish(site, [shaped()])
    page = tab()
    page.goto(host.address(shaped(), "print.html"))
    assert "".join(page.locator(".question text").all_text_contents()) == "HISUNNYYOUSUNQ"
    assert page.locator(".message-blanks span").evaluate_all("all => all.map(x => x.children.length)") == [
        2,
        3,
    ]
    expect(page.locator(".question")).to_contain_text("The first 5 unused letters")
    expect(page.locator(".question")).not_to_contain_text("Hi, ")
    expect(page.locator(".answer")).to_contain_text("Hi, <you>!")
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) == 2
