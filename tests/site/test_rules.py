"""The rules in the browser against those in Python, on generated puzzles."""

from collections import Counter

import pytest

from puzzles.games.hex import check as hex_check
from puzzles.games.protocol import DIFFICULTIES
from puzzles.games.registry import load_game
from puzzles.games.rng import Rng
from puzzles.games.tracing import diagonal_blocks, spelled, trace_all
from puzzles.words.language import language_codes
from puzzles.words.trie import build_trie
from puzzles.words.vocabulary import load_vocabulary
from tests.samples import sample_puzzle
from tests.site.hosting import Host

EDITIONS = [(language, DIFFICULTIES[at % 3]) for at, language in enumerate(language_codes())]
pytestmark = pytest.mark.parametrize(("language", "difficulty"), EDITIONS)


@pytest.fixture(scope="module")
def run(browser, site):
    """Runs a script that has the game's `rules` module, its `puzzle` and a `given` value."""
    with Host(policy=None) as host, browser.new_context() as context:
        host.files = dict(site.assets([])) | {"blank.html": b"<!doctype html>"}
        page = context.new_page()
        page.goto(f"{host.url}blank.html")

        def run_script(game, puzzle, script, given=None):
            module = next(key for key in host.files if key.startswith(f"assets/{game}-rules."))
            head = "async ([url, puzzle, given]) => { const rules = await import(url);"
            values = [host.url + module, puzzle.model_dump(mode="json"), given]
            return page.evaluate(f"{head} {script} }}", values)

        yield run_script


def checked(game, language, difficulty):
    puzzle = sample_puzzle(game, language, difficulty)
    assert load_game(game).check(puzzle, load_vocabulary(language)) == []
    return puzzle


def tracings(grid, words, language):
    """Every path that spells one of the words, or one of them backwards."""
    alphabet = load_vocabulary(language).alphabet
    trie = build_trie(sorted({alphabet.encode(word[::way]) for word in words for way in (1, -1)}))
    return [[list(cell) for cell in path] for path in trace_all(grid, trie, alphabet)]


def test_strands_takes_exactly_the_tracings_that_the_checker_finds(run, language, difficulty):
    puzzle = checked("strands", language, difficulty)
    verdicts = dict.fromkeys(puzzle.bonus, "bonus") | {entry.word: "theme" for entry in puzzle.words}
    verdicts[puzzle.spangram.word] = "spangram"
    paths = tracings(puzzle.grid, verdicts, language)
    got = run(
        "strands", puzzle, "return given.map(path => new rules.Strands(puzzle).submit(path).verdict)", paths
    )
    assert got == [verdicts.get(spelled(puzzle.grid, path), "unknown") for path in paths]
    assert set(got) == {"spangram", "theme", "bonus", "unknown"}


def test_of_all_lines_in_a_word_search_only_each_words_own_counts_from_either_end(run, language, difficulty):
    puzzle = checked("wordsearch", language, difficulty)
    script = """
        const cells = puzzle.grid.flatMap((row, r) => row.map((_, c) => [r, c]));
        const lines = cells.flatMap(from => cells.map(to => rules.lineBetween(from, to))).filter(Boolean);
        return lines.filter(line => new rules.WordSearch(puzzle).submit(line).verdict === 'found');"""
    paths = [[list(cell) for cell in entry.path] for entry in puzzle.words]
    assert sorted(run("wordsearch", puzzle, script)) == sorted(paths + [path[::-1] for path in paths])


def test_boggle_takes_as_many_paths_for_each_word_as_the_solver_counts(run, language, difficulty):
    puzzle = checked("boggle", language, difficulty)
    paths = tracings(puzzle.grid, [entry.word for entry in puzzle.words], language)
    script = """
        const round = new rules.Boggle(puzzle);
        for (const {word} of puzzle.words) round.submit(round.trace(word));
        return [given.map(path => new rules.Boggle(puzzle).submit(path).verdict), round.points, round.won];"""
    verdicts, points, won = run("boggle", puzzle, script, paths)
    judged = list(zip(paths, verdicts, strict=True))
    taken = Counter(
        spelled(puzzle.grid, path) for path, verdict in judged if verdict in ("required", "bonus")
    )
    assert taken == {entry.word: entry.paths for entry in puzzle.words}
    for path, verdict in judged:
        assert (verdict == "crossing") == (len(set(diagonal_blocks(path))) < len(diagonal_blocks(path)))
    assert won
    assert points == sum(entry.points for entry in puzzle.words)


def test_every_lexagons_route_ends_where_python_says(run, language, difficulty):
    puzzle = checked("lexagons", language, difficulty)
    script = """
        const ends = (data, chunks) => {
            const level = new rules.Level(data);
            chunks.forEach(chunk => level.choose(chunk));
            if (level.isOver) return [[level.letters, level.entry?.points ?? 0]];
            return level.offers.flatMap(chunk => ends(data, [...chunks, chunk]));
        };
        const leaves = node => node.children.length ? node.children.flatMap(leaves) : [node];
        return Object.values(puzzle.modes).flat().map(data => [
            Object.fromEntries(ends(data, [])),
            leaves(new rules.Level(data).tree()).filter(end => end.kind !== 'merge').map(end => end.letters),
        ]);"""
    for (_, _, level), (ends, drawn) in zip(puzzle.levels(), run("lexagons", puzzle, script), strict=True):
        tricks = {letters + chunk: 0 for letters, offer in level.offers().items() for chunk in offer.tricks}
        assert ends == tricks | {entry.word: entry.points for entry in level.words}
        assert set(drawn) == set(ends)


def test_hex_games_run_move_for_move_as_in_the_checker(run, language, difficulty):
    puzzle = checked("hex", language, difficulty)
    rng, games, expected = Rng(1), [], []
    numbers = hex_check._Game(puzzle).numbers

    def hexes(bits):
        return [place for place, number in numbers.items() if bits >> number & 1]

    for guided in range(len(puzzle.solution) + 1):
        game, moves, states = hex_check._Game(puzzle), [], []
        while game.can_move:
            move = puzzle.solution[len(moves)] if len(moves) < guided else rng.choice(hexes(game.frontier))
            game.reveal(numbers[move])
            readings = [
                min((hex_check.distance(move, place) for place in hidden), default=None)
                for hidden in (hexes(game.dangers.hidden), hexes(game.goals.hidden))
            ]
            ending = None if game.can_move else "lost" if game.goals.hidden else "won"
            moves.append(list(move))
            states.append([game.energy, *readings, game.frontier.bit_count(), ending])
        games.append(moves)
        expected.append(states)
    script = """
        return given.map(moves => {
            const round = new rules.Hex(puzzle);
            return moves.map(move => {
                round.step(move);
                const {danger, goal} = round.readings(move);
                const frontier = rules.rowsOf(puzzle.radius + 1).flat().filter(cell => round.inReach(cell));
                return [round.energy, danger, goal, frontier.length, round.outcome];
            });
        });"""
    assert run("hex", puzzle, script, games) == expected
    assert {states[-1][-1] for states in expected} == {"won", "lost"}
