"""Hand-made puzzles, from the file to the bucket."""

import json
from pathlib import Path

import pytest

from puzzles import library
from puzzles.editorial import review
from puzzles.editorial.bans import ban_family
from puzzles.editorial.changes import Change
from puzzles.errors import InputError
from puzzles.games.contract import _spoiled
from puzzles.games.registry import GAME_IDS
from puzzles.games.rng import Rng
from puzzles.importing.handmade import Wishes, preview_puzzles
from puzzles.importing.preview import Source
from puzzles.pipeline.runs import run_nightly, run_release
from puzzles.store.slots import find_slot, newest_revision
from puzzles.store.tables import State
from puzzles.words.alphabet import Word
from puzzles.workbench import saving
from puzzles.workbench.bench import Workbench
from tests.samples import sample_document
from tests.sites import day, decide, key, published, slot_at, story
from tests.spreadsheets import as_text, as_workbook

ROWS = ["ROBINK", "QWZPLC", "MVRJGU", "BHYEVD", "TKZQNJ"]
WORDS = ["robin", "wren", "duck"]
GRID = "\n".join(ROWS)
TYPED = f"Date: 2027-01-02\nClue: Birds, mostly\n{GRID}\nWords: robin, wren, duck\n"
BIRDS = {"grid": ROWS, "theme": "Birds, mostly", "words": [{"word": word} for word in WORDS]}
# The last steps of SHIP and TELLY cross, and a shipped ban runs from SHIP into TALLY.
SEA = {
    "grid": ["OCEAN", "SHIEL", "WRTPL", "ECKSY"],
    "theme": "At sea",
    "words": ["ocean", "ship", "telly", "wrecks"],
}
CELLS = [list(row) for row in ROWS]
IPUZ = {
    "kind": ["http://ipuz.org/wordsearch#1"],
    "date": "01/02/2027",
    "title": "<b>Birds</b>&#44; mostly",
    "puzzle": CELLS,
    "solution": WORDS,
}
HEAD = [["Date", "2 January 2027"], ["Clue", "Birds, mostly"]]
FILES = {
    "a minimal document": json.dumps({"game": "wordsearch", "date": "2027-01-02", "puzzle": BIRDS}),
    "ipuz": json.dumps(IPUZ),
    "wrapped ipuz": f"ipuz({json.dumps(IPUZ | {'solution': dict.fromkeys(WORDS)})})",
    "text": TYPED,
    "double-spaced text": TYPED.replace("\n", "\r\n\r\n"),
    "bare text": f"Birds, mostly\n2027-01-02\n\n{GRID.lower()}\n\n- robin\n- wren\n- duck",
    "words first": f"Date: 2027-01-02\nTheme: Birds, mostly\nWords:\nrobin\nwren\nduck\n\n{GRID}",
    "spaced letters": "2027-01-02\nTitle: Birds, mostly\n"
    + "\n".join(map(" ".join, ROWS))
    + "\nrobin, wren, duck",
    "CSV": as_text([*HEAD, *CELLS, [], ["Words"], *([word] for word in WORDS)], ";"),
    "words beside": as_workbook(
        [*HEAD, *([None, *row, None, word] for row, word in zip(CELLS, ["Words", *WORDS, None], strict=True))]
    ),
    "a row each": as_text(
        [["Date", "Clue", "Grid", "Words"], ["2027-01-02", "Birds, mostly", GRID, ", ".join(WORDS)]]
    ),
}


@pytest.fixture
def site(new_site, remembering):
    return new_site(games="strands,wordsearch,boggle", review="required")


def document(puzzle, game="wordsearch", offset=-2, **more):
    return {"game": game, "date": str(day(offset)), "puzzle": puzzle, **more}


def preview(site, given, skip_bad=False, **wishes):
    data = (
        given
        if isinstance(given, bytes)
        else (given if isinstance(given, str) else json.dumps(given)).encode()
    )
    return preview_puzzles(site, Source(data, "ours", "en", skip_bad=skip_bad), Wishes(**wishes))


def save(site, given, **wishes):
    (seen := preview(site, given, **wishes)).save(site, site.actor("setter"))
    return seen


def stored(site, game="wordsearch", offset=-2):
    with site.store.reading() as session:
        slot = find_slot(session, key(offset, game))
        return newest_revision(session, slot).document(slot)


def ban(site, word):
    with site.store.writing() as session:
        ban_family(session, "en", [Word(word, word)], None, site.actor("editor"))


@pytest.mark.parametrize("form", FILES)
def test_every_kind_of_file_gives_the_same_puzzle(site, form):
    save(site, FILES[form])
    assert stored(site).puzzle == {
        "grid": CELLS,
        "theme": "Birds, mostly",
        "words": [
            {"word": "ROBIN", "display": "robin", "path": [[0, n] for n in range(5)]},
            {"word": "WREN", "display": "wren", "path": [[n, n] for n in range(1, 5)]},
            {"word": "DUCK", "display": "duck", "path": [[n, 5] for n in (3, 2, 1, 0)]},
        ],
        "directions": ["E", "SE", "N"],
    }


def test_our_own_documents_come_back_as_they_were_and_a_second_import_changes_nothing(new_site):
    site, ours = new_site(games=",".join(GAME_IDS)), [sample_document(game) for game in GAME_IDS]
    lines = "\n".join(each.to_json() for each in ours)
    save(site, lines)
    assert [stored(site, game, 0) for game in GAME_IDS] == ours
    assert preview(site, lines).summary == "0 new, 0 changed, 5 unchanged"


def test_paths_bonus_words_and_difficulty_are_worked_out(site):
    strands, boggle = sample_document("strands"), sample_document("boggle")
    words = [entry["display"] for entry in (strands.puzzle["spangram"], *strands.puzzle["words"])]
    bare = {"grid": strands.puzzle["grid"], "theme": strands.puzzle["theme"], "words": words}
    save(site, [document(bare, "strands"), document({"grid": boggle.puzzle["grid"]}, "boggle")])
    got = stored(site, "strands")
    assert (got.puzzle["bonus"], library.check(got)) == (strands.puzzle["bonus"], [])
    assert sorted(got.puzzle["spangram"]["path"]) == sorted(strands.puzzle["spangram"]["path"])
    assert (stored(site, "boggle").puzzle, stored(site, "boggle").difficulty) == (boggle.puzzle, "medium")


def test_a_board_that_misses_only_our_standards_is_released_and_can_be_edited(new_site, database_url):
    site = new_site(database_url=database_url, review="required")
    warnings = " ".join(save(site, document(SEA, "strands", difficulty="hard")).warnings)
    assert "SHIT can be traced" in warnings
    assert "Diagonal steps cross" in warnings
    assert "hard band" in warnings
    ban(site, "VOLCANO")  # with any ban of its own, a release searches every board again
    assert run_release(site).notices == []
    out = published(site, key(-2))
    assert ["".join(row) for row in out["puzzle"]["grid"]] == SEA["grid"]
    assert library.check(out) == []
    assert "SHIT" not in out["puzzle"]["bonus"]
    assert story(site, key(-2))[:2] == [(1, "imported", "setter"), (1, "approved", "setter")]
    save(site, document(SEA, "strands", 1))
    saving.save(Workbench(site, key(1)), Change(clue="Afloat"), site.actor("editor"))
    edited = stored(site, "strands", 1).puzzle
    assert (edited["theme"], edited["overruled"]) == ("Afloat", ["C3", "accidents"])


def test_the_editors_own_bans_hold_on_a_hand_made_board(site):
    save(site, document(SEA, "strands"))
    ban(site, "WHIP")
    with pytest.raises(InputError, match="WHIP"):
        preview(site, document(SEA, "strands", -3))
    assert "Held back" in run_release(site).notices[0]


def test_accidents_are_forgiven_in_a_word_search_and_in_boggle(site):
    search = BIRDS | {"grid": [*ROWS, "XSHITX"]}
    boggle = {"grid": ["SHIP", "EATQ", "RNOZ"], "words": ["ship", "zonea"]}
    warnings = save(site, [document(search), document(boggle, "boggle")]).warnings
    assert sum("SHIT" in warning for warning in warnings) == 2
    ban(site, "VOLCANO")
    run_release(site)
    assert [library.check(published(site, key(-2, game))) for game in ("wordsearch", "boggle")] == [[], []]
    words = published(site, key(-2, "boggle"))["puzzle"]["words"]
    assert [entry["word"] for entry in words if entry["required"]] == ["SHIP", "ZONEA"]
    assert words[2:]


def test_a_shape_a_message_and_a_word_inside_another(site):
    grid = ["#SUNFLOWER#", "WELLSUNDONE", "##OWL######"]
    save(site, document({"grid": grid, "words": ["sun", "sunflower", "owl"], "message": "Well done!"}))
    got = stored(site)
    assert (len(got.puzzle["outside"]), got.puzzle["nesting"], library.check(got)) == (10, True, [])
    assert got.puzzle["words"][0]["path"][0] == [1, 4]


@pytest.mark.parametrize(
    ("given", "reason"),
    [
        (document(BIRDS | {"words": ["eagle"]}), "EAGLE is not in the grid"),
        (document(BIRDS | {"grid": [*ROWS, "XNERWX"]}), "WREN is in the grid twice"),
        (document(BIRDS | {"words": ["robin", "rob"]}), "ROB is only inside another word"),
        (document(BIRDS | {"grid": [*ROWS, "XSHITX"], "words": ["shit"]}), "SHIT is a blocked word"),
        (document(BIRDS | {"theme": "Oh shit"}), "SHIT is in the clue"),
        (document(BIRDS | {"words": [{"word": "wren", "path": [[0, 0], [0, 1]]}]}), "spells 'RO'"),
        (document(BIRDS | {"grid": [*ROWS, "ABCDEß"]}), "row 6, column 6 of the grid has 'ß'"),
        (document(BIRDS | {"grid": 7}), "puzzle.grid"),
        (document(BIRDS, language="sv"), "its language is sv"),
        (document({}, "hex"), "does not publish hex"),
        (document(SEA | {"words": SEA["words"][:3]}, "strands"), "no path covers"),
        (
            document(SEA | {"grid": ["OCEAN", "SHIEL", "WRTPL", "ECKSY", "OCEAN"]}, "strands"),
            "two sets of cells",
        ),
        (document(SEA | {"spangram": "ship"}, "strands"), "two opposite edges"),
        (document({"grid": ["CAT", "DOG", "PEN"], "words": ["cow"]}, "boggle"), "COW cannot be traced"),
        ([document(BIRDS)] * 2, "item 2: item 1 is for wordsearch en 2027-01-02 too"),
        (TYPED.replace("QWZPLC", "QWZPL"), "row 2 of the grid has 5 cells"),
        (as_text([*HEAD, *CELLS[:4], CELLS[4][1:], WORDS]), "row 5 of the grid has 5 cells"),
        (TYPED.replace("2027-01-02", "01/02/2027"), "day or the month first"),
        (TYPED.partition("\n")[2], "it has no date"),
        ("2027-01-02\n  O W L\nR O B I N\n  E M U\nWords: owl", "row 2 of the grid has 5 cells"),
        (IPUZ | {"kind": ["http://ipuz.org/crossword#1"]}, "only word searches"),
        ("Nothing here.", "has no puzzle"),
    ],
)
def test_what_is_refused_names_its_reason(site, given, reason):
    with pytest.raises(InputError, match=reason):
        preview(site, given)


def test_bad_puzzles_may_be_skipped_and_undated_ones_take_the_next_days(site):
    undated = TYPED.partition("\n")[2]
    text = "\n".join([undated, undated.replace("duck", "eagle"), undated])
    seen = save(site, text, skip_bad=True, first_date=day(1))
    assert [entry.name for entry in seen.entries] == [f"wordsearch {day(1)}", f"wordsearch {day(3)}"]
    assert seen.skipped == [f"row 9 ({day(2)}): EAGLE is not in the grid"]


def test_only_a_draft_is_overwritten_unasked(new_site, remembering):
    site = new_site()
    run_nightly(site)
    decide(site, review.approve, key(1))
    for offset, state in (0, "published"), (1, "approved"):
        with pytest.raises(InputError, match=f"already {state}"):
            preview(site, document(SEA, "strands", offset))
    late = preview(site, document(SEA, "strands", 2))
    assert late.summary == "0 new, 1 changed, 0 unchanged"
    decide(site, review.approve, key(2))
    with pytest.raises(InputError, match="approved meanwhile"):
        late.save(site, site.actor("setter"))
    both = [document(SEA, "strands", offset) for offset in (0, 1)]
    with pytest.raises(InputError, match="need a note"):
        preview(site, both, replace=True)
    save(site, both, replace=True, note="Our own puzzle")
    run_release(site)
    assert (published(site, key(0))["note"], published(site, key(0))["revision"]) == ("Our own puzzle", 2)
    assert (slot_at(site, key(1)).state, published(site, key(1))) == (State.APPROVED, None)


def test_an_archive_keeps_its_numbers_in_a_named_series(new_site):
    site = new_site(series={"kids": {"game": "wordsearch", "days": ["sat"]}})
    save(site, document(BIRDS, offset=-9, number=411), series="kids")
    run_release(site)
    assert published(site, key(-9, "kids"))["number"] == 411


def test_a_workbook_has_a_puzzle_on_each_sheet_with_a_shape_or_a_double_tile(site):
    shaped = [["2027-01-02"], [None, *"OWL"], list("ROBIN"), [None, *"EMU"], ["owl", "robin", "emu"]]
    save(site, as_workbook(shaped, [["Date", "2027-01-02"], ["Qu", *"IT"], list("SEA"), list("RND")]))
    assert stored(site).puzzle["outside"] == [[0, 0], [0, 4], [2, 0], [2, 4]]
    assert stored(site, "boggle").puzzle["grid"][0] == ["QU", "I", "T"]


def test_the_manuals_example_imports(site):
    manual = (Path(__file__).parents[2] / "docs/files.md").read_text(encoding="utf-8")
    [entry] = preview(site, manual.partition("```text")[2].partition("```")[0]).changes
    assert (entry.name, entry.after[:12]) == ("wordsearch 2027-01-09", "“Birds”, 5×6")


@pytest.mark.parametrize(
    "sound",
    [
        IPUZ,
        document(BIRDS | {"message": {"text": "Q"}, "outside": [[4, 0]], "directions": ["E", "SE", "N"]}),
        document(
            SEA | {"spangram": {"word": "ocean", "path": [[0, n] for n in range(5)]}, "bonus": ["hips"]},
            "strands",
        ),
        document({"grid": CELLS[:3], "words": [{"word": "rob", "path": [[0, 0], [0, 1], [0, 2]]}]}, "boggle"),
    ],
)
def test_a_spoiled_file_is_taken_or_refused_and_never_crashes(site, sound):
    assert preview(site, sound).changes
    spoiled = [_spoiled(sound, Rng(seed)) for seed in range(100)]
    for seed, each in enumerate(spoiled):
        each |= {"date": str(day(seed))} if each["date"] == sound["date"] else {}
    seen = preview(site, spoiled, skip_bad=True)
    assert len(seen.entries) + len(seen.skipped) == len(spoiled)
    assert seen.skipped
