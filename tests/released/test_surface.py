"""The commands, settings, routes, override paths, strings and names of release 5924643 still work."""

import html
import importlib
import json
import re
import shutil
import warnings
from functools import reduce

import pytest

from puzzles.editor.app import create_app
from puzzles.settings import load_settings
from tests.released import surface
from tests.released.publisher import puzzles, site_on
from tests.released.surface import HERE, broken_calls, lacking, recorded

MACROS = ["parts.html", "print-parts.html"]
MACROS += [f"games/{game}/print.html" for game in ("strands", "wordsearch", "boggle")]


def test_every_command_takes_what_it_took():
    released = recorded("commands")
    for name, new in surface.commands(list(released)).items():
        assert new, f"there is no command {name}"
        old, new = (each["flags"] | dict(enumerate(each["arguments"])) for each in (released[name], new))
        assert old.keys() - new.keys() == set(), name
        for key, now in new.items():
            before = old.get(key, now | {"required": False})
            assert before["required"] or not now["required"], (name, key)
            assert before.get("takes_value") == now.get("takes_value"), (name, key)
            assert not now["choices"] or set() < set(before["choices"]) <= set(now["choices"]), (name, key)


def test_every_route_takes_what_it_took(folder):
    with site_on(4) as pipeline:
        routes = surface.routes(create_app(pipeline))
    for route, old in recorded("routes").items():
        assert route in routes
        assert old.keys() - routes[route].keys() == set(), route
        assert [name for name, required in routes[route].items() if required and not old.get(name)] == [], (
            route
        )


@pytest.mark.parametrize("source", ["defaults", "from_file", "from_variables"])
def test_every_setting_means_what_it_meant(folder, monkeypatch, source):
    (folder / "puzzles.toml").unlink()
    if source == "from_file":
        shutil.copy(HERE / "surface/settings.toml", folder / "other.toml")
        monkeypatch.setenv("PUZZLES_CONFIG", "other.toml")
    if source == "from_variables":
        for name, value in surface.variables().items():
            monkeypatch.setenv(name, value)
    assert lacking(recorded("settings")[source], surface.meaning(load_settings(), folder)) == []


def test_the_cache_goes_where_its_variable_says(folder, monkeypatch):
    monkeypatch.setenv("PUZZLES_CACHE", str(folder / "cache"))
    assert "ASO" in puzzles("solve", "boggle", "AS/OX", "--lang", "fil").upper()
    assert list((folder / "cache/lexicons").iterdir())


@pytest.mark.parametrize(("game", "options"), recorded("settings")["options"].items())
def test_every_option_of_a_game_can_be_set(folder, game, options):
    options = {name: 4 if value is None else value for name, value in options.items()} | {"candidates": 7}
    lines = [f"game.{game}.{name} = {json.dumps(value)}" for name, value in options.items()]
    (folder / "puzzles.toml").write_text("\n".join(lines))
    assert lacking(options, load_settings().series("en", game).options.model_dump(mode="json")) == []


@pytest.fixture
def override(old_database, folder):
    """Writes a file into the publisher's templates, which start empty."""
    shutil.rmtree(folder / "our-site")

    def write(name, text):
        path = folder / "our-site" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")

    return write


def test_every_template_can_be_replaced_and_extended(override, folder):
    names = [name for name in recorded("overrides")["templates"] if name not in MACROS]
    for name in names:
        override(name, f'[own {name}]{{% extends "default/{name}" %}}')
    puzzles("render")
    published = b"".join(path.read_bytes() for path in (folder / "home/site").rglob("*") if path.is_file())
    assert [name for name in names if f"[own {name}]".encode() not in published] == []


@pytest.mark.parametrize("name", MACROS)
def test_a_file_of_macros_can_be_replaced(override, name):
    """Such a file writes nothing by itself, so it shows that it is read by being wrong."""
    override(name, '{% extends "mislaid.html" %}')
    with pytest.raises(AssertionError, match=r"mislaid\.html"):
        puzzles("render")


def test_every_asset_is_there_and_can_be_replaced(override, folder):
    names, site = recorded("overrides")["assets"], folder / "home/site"
    override("editions.html", "\n".join(f'{{{{ asset("{name}") }}}}' for name in names))
    puzzles("render")
    assert all((site / link).stat().st_size for link in (site / "index.html").read_text().split())
    for name in names:
        override(name, name)
    puzzles("render")
    assert [(site / link).read_text() for link in (site / "index.html").read_text().split()] == names


def test_every_string_is_there_and_can_be_replaced(override, folder):
    strings = recorded("strings")
    games = sorted(strings.keys() - {"site"})

    def shown(game):
        page = (folder / f"home/site/en/2025-03-04/{game}/index.html").read_text(encoding="utf-8")
        return dict(re.findall(r"<key (\w+)>(.*?)</key>", html.unescape(page), re.DOTALL))

    for game in games:
        tables = strings["site"], strings[game]
        asked = [(key, f't("{key}", count=2)') for table in tables for key in table["page"]]
        asked += [(key, f't.script["{key}"]') for table in tables for key in table["script"]]
        override(
            f"games/{game}/board.html", "".join(f"<key {key}>{{{{ {how} }}}}</key>" for key, how in asked)
        )
    puzzles("render")
    for game in games:
        assert [key for key, text in shown(game).items() if not text] == []

    for part, table in strings.items():
        page, script = ([f'{key} = "own {key}"' for key in table[kind]] for kind in ("page", "script"))
        override(f"strings/en/{part}.toml", "\n".join([*page, "[script]", *script]))
    puzzles("render")
    for game in games:
        keys = [key for part in ("site", game) for kind in strings[part].values() for key in kind]
        assert shown(game) == {key: f"own {key}" for key in keys}


@pytest.mark.parametrize("name", recorded("api"))
def test_a_module_for_programs_keeps_its_names_and_parameters(name):
    problems = []
    with warnings.catch_warnings():
        warnings.filterwarnings("error", r".*\b(puzzles|flows)\.", DeprecationWarning)
        module = importlib.import_module(name)
        for path, old in recorded("api")[name].items():
            *owners, last = path.split(".")
            owner = reduce(getattr, owners, module)
            if not (last in surface.members(owner) if owners else hasattr(owner, last)):
                problems.append(f"{path} is gone")
            elif old is not None:
                new = surface.parameters(getattr(owner, last))
                problems += [f"{path}: {problem}" for problem in broken_calls(old, new)]
    assert problems == []


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_every_module_and_class_still_imports():
    gone = []
    for name, classes in recorded("modules").items():
        try:
            module = importlib.import_module(name)
        except ImportError:
            gone.append(name)
        else:
            gone += [
                f"{name}.{each}" for each in classes if not isinstance(getattr(module, each, None), type)
            ]
    assert gone == []


@pytest.mark.parametrize(
    ("new", "fits"),
    [
        ("a b= * c=", True),
        ("a= b= d= * e= c=", True),
        ("a b= c=", True),
        ("a d= b= * c=", False),
        ("a b * c=", False),
        ("a * b= c=", False),
        ("a b= * c= d", False),
        ("a b=", False),
        ("z b= * c=", False),
    ],
)
def test_parameters_may_only_be_added_at_the_end_with_defaults(new, fits):
    assert (broken_calls(["a", "b=", "*", "c="], new.split()) == []) == fits
