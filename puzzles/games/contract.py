"""What holds for every game. Try yours with `python -m puzzles.games.contract ID`."""

import ast
import re
import subprocess
import sys
from dataclasses import replace
from importlib import import_module, util
from inspect import getsource
from itertools import product
from typing import Any

import jsonschema

from puzzles.errors import InputError
from puzzles.games import document, editing, protocol, registry, rng
from puzzles.library import generate
from puzzles.rendering.site import Site
from puzzles.rendering.site_settings import SiteSettings
from puzzles.words import amendments, language, themes, vocabulary

SHARED = ("model", "rules", "board", "reading")
"""The modules of its game that a checker may reach. Any other counts as the generator's."""
ODD: list[Any] = [None, -1, 0, 10**30, 0.5, "", "a", "Ж", "A" * 9999, [], [[]], [[-5, 99]], {}, {"": []}]


def check_contract(game_id: str) -> None:
    """Raises AssertionError, or the game's own error, at the first promise that it breaks."""
    game, sample = registry.load_game(game_id), generate(game_id, seed=1)
    _check_imports(registry.installed_games()[game_id].module)
    Site(SiteSettings(), [game_id]).puzzle(sample)
    jsonschema.validate(sample.model_dump(mode="json"), document.document_schema(game_id))
    script = "import sys, puzzles.cli as c; sys.exit(c.run(['check', '-']) or 'numba' in sys.modules)"
    checking = subprocess.run([sys.executable, "-c", script], input=sample.to_json().encode())
    assert checking.returncode == 0, "`puzzles check` must pass, and import no numba"
    for dice in map(rng.Rng, range(150)):
        try:
            spoiled = sample.model_copy(update={"puzzle": _spoiled(sample.puzzle, dice)}).parsed()
            lines = list(map(str, game.check(spoiled, vocabulary.load_vocabulary("en"))))
        except InputError as error:
            lines = [str(error)]
        assert all(0 < len(line) < 2000 and "\n" not in line for line in lines), "a fault is one line"
    for code, difficulty in product(language.language_codes(), protocol.DIFFICULTIES):
        words, options = vocabulary.load_vocabulary(code), game.options_model()
        pack = themes.load_themes(words.language) if game.wants_theme(difficulty, options) else ()
        theme = next((each for each in rng.Rng(1).shuffled(pack) if game.suits(each, words, options)), None)
        puzzle = game.generate(request := protocol.Request(1, difficulty, words, options, theme))
        evidence, where = game.assess(puzzle, words), f"{code}, {difficulty}"
        assert game.puzzle_model.model_validate_json(puzzle.model_dump_json()) == puzzle, f"{where}: JSON"
        assert (faults := game.check(puzzle, words, theme)) == [], f"{where}: {faults}"
        low, middle, high = sorted(bands := [game.band(d, words, options) for d in protocol.DIFFICULTIES])
        assert middle == bands[1], f"{code}: the medium band must lie between the others"
        assert low.high < middle.low <= middle.high < high.low, f"{code}: the bands overlap"
        assert game.band(difficulty, words, options).holds(evidence.measure), f"{where}: outside its band"
        assert evidence.measurements and 0 <= evidence.quality <= 1, f"{where}: measurements or quality"
        rarities = [answer.rarity for answer in evidence.required]
        assert rarities == sorted(rarities, reverse=True), f"{where}: the rarest word must come first"
        if (code, difficulty) == ("en", "medium"):
            assert game.generate(replace(request, seed=2)) != puzzle, "another seed must give another puzzle"
            _check_bans(game, request, puzzle, tuple(answer.word for answer in evidence.required[:1]))


def _check_bans(game: registry.AnyGame, asked: Any, puzzle: Any, needed: tuple[str, ...]) -> None:
    banned = needed or tuple(asked.vocabulary.lexicon.words(asked.vocabulary.featured.nonzero()[0]))
    shown = re.findall(r"\w{3,}", puzzle.model_dump_json())
    assert needed or set(banned).isdisjoint(shown), "the puzzle has words, but its evidence lacks words"
    strict = amendments.amended_vocabulary("en", amendments.Amendments(banned=banned))
    seen = list(editing.load_editing(game.id).sightings(puzzle, strict))
    rules, again = dict(game.check(puzzle, strict)), game.generate(replace(asked, vocabulary=strict))
    if needed:
        assert seen and protocol.BANNED in rules, f"`check` and `sightings` must find the banned {needed}"
        assert not game.check(again, strict), f"the generator must avoid the banned {needed}"
    else:
        assert (seen, rules, again) == ([], {}, puzzle), "a ban must not touch a game without words"


def _check_imports(package: str) -> None:
    for module in (reached := [f"{package}.check"]):
        nodes = ast.walk(ast.parse(getsource(import_module(module))))
        for node in (node for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)):
            source = "." * node.level + (node.module or "") if isinstance(node, ast.ImportFrom) else ""
            for name in (f"{util.resolve_name(source, package)}.{a.name}".lstrip(".") for a in node.names):
                if own := re.match(rf"{package}\.(\w+)|puzzles\.games\.jit\b", name):
                    assert own[1] in SHARED, f"the checker reaches the generator: {module} imports {own[0]}"
                    reached += {own[0]}.difference(reached)


def _spoiled(value: Any, dice: rng.Rng) -> Any:
    copy, step = value.copy(), dice.choice(list(value) if isinstance(value, dict) else range(len(value)))
    deeper = value[step] and isinstance(value[step], dict | list) and dice.below(4)
    copy[step] = _spoiled(value[step], dice) if deeper else dice.choice([*ODD, [["A"] * 99] * 99])
    return copy


if __name__ == "__main__":
    check_contract(sys.argv[1] if sys.argv[1:] else sys.exit(__doc__))
    print(f"{sys.argv[1]} keeps the contract.")
