"""lay-out.js, judged by the Python checker."""

import pytest

from benchmarks.maker import defeats_the_kernel
from benchmarks.strands import AWKWARD, draw, mixed_themes
from puzzles.folders import resource_folder
from puzzles.games.grid import PlacedWord
from puzzles.games.strands import measures
from puzzles.games.strands.check import check_layout
from puzzles.games.strands.model import Puzzle
from puzzles.games.strands.wordset import tiles_of

FRUIT = AWKWARD[0].split()


def lay_out(modules, sets, **options):
    """For each set its paths, or the error's reason and message."""
    function = """([sets, options], { layOut, LayoutError }) => sets.map(([spangram, ...words], seed) => {
        try {
            return layOut(spangram, words, seed, options);
        } catch (error) {
            if (error instanceof LayoutError) return `${error.reason}: ${error.message}`;
            throw error;
        }
    })"""
    return modules.run(function, [sets, options])


def faults(given, paths, rows=8, columns=6):
    assert list(paths) == given
    placed = [PlacedWord(word=tiles_of(text), display=text, path=paths[text]) for text in given]
    tiles = {cell: tile for entry in placed for cell, tile in zip(entry.path, entry.word, strict=True)}
    grid = [[tiles.get((row, column), "?") for column in range(columns)] for row in range(rows)]
    return check_layout(Puzzle(grid=grid, theme="", spangram=placed[0], words=placed[1:], bonus=()))


@pytest.mark.parametrize("count", [100, pytest.param(3_000, marks=pytest.mark.soak)])
def test_theme_sets_and_awkward_ones_meet_c1_to_c5(modules, count):
    sets = [draw(*themed, seed) for seed, themed in enumerate(mixed_themes(count))]
    sets += [line.split() for line in AWKWARD]
    for seed, (given, paths) in enumerate(zip(sets, lay_out(modules, sets), strict=True)):
        if isinstance(paths, str) and count > 100:  # a set of rhymes may have no layout at all
            assert paths.startswith("no-layout: ")
            assert defeats_the_kernel(given, seed), given
        else:
            assert faults(given, paths) == []


@pytest.mark.parametrize("difficulty", [None, "hard"])
def test_words_too_much_alike_for_walking_are_untangled(modules, difficulty):
    sets = [
        ["SOLOLAVOCALEO", "ROTONDO", "MONDO", "TORDO", "POLPO", "ROSPO", "POMODORO"],
        ["ANAESCONDIDA", "RANA", "BANANA", "MAÑANA", "CANASTA", "CAMPANA", "IGUANA"],
        ["MISSISSIPPI", "TENNESSEE", "ASSESS", "SETTEE", "ESSENCE", "SENSELESS"],
    ]
    options = {"difficulty": difficulty} if difficulty else {}
    assert all(each.startswith("no-layout: ") for each in lay_out(modules, sets, effort=0))
    for given, paths in zip(sets, lay_out(modules, sets, **options), strict=True):
        assert faults(given, paths) == []


@pytest.mark.parametrize(
    ("text", "rows", "columns"),
    [
        ("Fruit salad,banana,PAPAYA,Man-go,cherry,grape,o’range,kiwi", 8, 6),
        ("Straße,Äpfel,niño,кошка,constructor", 8, 4),
        ("planet,mars,venus,saturn,moon,comet", 6, 5),
        ("planet,mercury,jupiter,saturn,neptune,uranus,mars,venus", 8, 6),
        ("supercalifragilisticexpialidocious,chimney,penguin", 8, 6),
        ("cat,dog,emu", 3, 3),
        ("forecast,thunder,lightning,drizzle,blizzard,fog,hail,monsoon,breeze,storm", 8, 8),
    ],
)
def test_words_are_keyed_as_given_in_any_script_and_on_any_board(modules, text, rows, columns):
    given = text.split(",")
    for paths in lay_out(modules, [given] * 3, rows=rows, columns=columns):
        assert faults(given, paths, rows, columns) == []


def test_the_seed_alone_decides_the_board(modules):
    boards = lay_out(modules, [FRUIT] * 10)
    assert boards == lay_out(modules, [FRUIT] * 10)
    assert len(set(map(str, boards))) == 10


@pytest.mark.parametrize("difficulty", measures.BANDS)
def test_a_difficulty_is_the_same_band_as_in_daily_puzzles(modules, difficulty):
    band = measures.BANDS[difficulty]
    assert modules.run("(name, { BANDS }) => BANDS[name]", difficulty) == list(band)
    for paths in lay_out(modules, [FRUIT] * 10, difficulty=difficulty):
        assert faults(FRUIT, paths) == []
        assert band.holds(measures.awkward_steps(list(paths.values())))


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (FRUIT[:-1], "44 letters in all"),
        ([*FRUIT, "FIG"], "51 letters in all"),
        ([*FRUIT[:-1], "SALA"], '"SALA" reads inside "FRUITSALAD"'),
        ([*FRUIT[:-1], "OGNA"], '"OGNA" reads inside "MANGO"'),
        ([*FRUIT[:-1], "K1WI"], "not a letter"),
        ([*FRUIT[:-1], "KIW", "I"], "too short"),
        ([*FRUIT[:-1], 1234], "as a string"),
        (FRUIT[::-1], "too short to span"),
        (["SPANGRAM", *["AB"] * 5_000], "too many"),
    ],
)
def test_words_that_cannot_work_are_refused_with_the_cause(modules, given, message):
    [refusal] = lay_out(modules, [given])
    assert refusal.startswith("input: ")
    assert message in refusal


def test_it_gives_up_on_a_set_with_no_layout(modules):
    given = ["AAAAAAAAAB", "AAAAAAAAAC", "AAAAAAAAAD", "AAAAAAAAAE", "AAAAAAAF"]
    assert lay_out(modules, [given])[0].startswith("no-layout: ")


def test_the_file_runs_alone_in_a_worker(browser):
    source = (resource_folder("templates") / "site/maker/lay-out.js").read_text("utf-8")
    with browser.new_context() as context:
        paths = context.new_page().evaluate(
            """(source) => new Promise((resolve, reject) => {
                const address = `data:text/javascript,${encodeURIComponent(source)}`;
                const worker = new Worker(address, { type: "module" });
                worker.onmessage = ({ data }) => resolve(data);
                worker.onerror = reject;
            })""",
            f"{source}\npostMessage(layOut({FRUIT[0]!r}, {FRUIT[1:]!r}, 1));",
        )
    assert faults(FRUIT, paths) == []
