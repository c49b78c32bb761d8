"""Read what users can reach, in the form of the files in `surface/`."""

import inspect
import json
import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

HERE = Path(__file__).parent
HELP = """
import runpy, sys
for command in sys.argv[1:]:
    sys.argv = ["puzzles", *command.split(), "--help"]
    try:
        runpy.run_module("puzzles", run_name="__main__")
    except SystemExit:
        print("\\0")
"""
"""One process for all of them, since starting it takes longer than a page of help."""


def recorded(name):
    return json.loads((HERE / "surface" / f"{name}.json").read_text(encoding="utf-8"))


def commands(names):
    """Each one's arguments and flags, from its help. None for a command that does not exist."""
    environment = os.environ | {"COLUMNS": "500", "NO_COLOR": "1", "PYTHONUTF8": "1"}
    output = subprocess.check_output([sys.executable, "-c", HELP, *names], env=environment, encoding="utf-8")
    return {name: _command(name, page) for name, page in zip(names, output.split("\0")[:-1], strict=True)}


def _command(name, page):
    if not re.search(rf"Usage: puzzles {name}\s", page):
        return None
    found = {"arguments": [], "flags": {}}
    for title, panel in re.findall(r"╭─ (Arguments|Parameters) (.*?)╰", page, re.DOTALL):
        for row in re.findall(r"^│ (?:\*  |   )?(\S.*)│", panel, re.MULTILINE):
            label = row.partition("  ")[0]
            choices = re.search(r"\[choices: (.*?)\]", row)
            entry = {"required": "[required]" in row, "choices": choices[1].split(", ") if choices else []}
            if title == "Arguments":
                found["arguments"].append(entry)
            else:
                entry["takes_value"] = bool(re.search(r" [A-Z]", label))
                found["flags"] |= dict.fromkeys(re.findall(r"--[\w-]+", label), entry)
    return found


def routes(app):
    """Whether each field is required, by route. The names of a path's parts are not in an address."""
    api, found = app.openapi(), {}
    for path, methods in api["paths"].items():
        for method, route in methods.items():
            fields = {
                f"query {field['name']}": field["required"]
                for field in route.get("parameters", ())
                if field["in"] == "query"
            }
            for content in route.get("requestBody", {}).get("content", {}).values():
                form = api["components"]["schemas"][content["schema"]["$ref"].rpartition("/")[2]]
                fields |= {f"form {name}": name in form.get("required", ()) for name in form["properties"]}
            found[f"{method.upper()} {re.sub(r'{.*?}', '{}', path)}"] = fields
    return found


def parameters(function):
    """As in a `def`, with `=` for a default. None for what has no signature."""
    try:
        signature = inspect.signature(function)
    except (TypeError, ValueError):
        return None
    written = []
    for each in signature.parameters.values():
        if each.kind is each.KEYWORD_ONLY and not any(name.startswith("*") for name in written):
            written.append("*")
        stars = {each.VAR_POSITIONAL: "*", each.VAR_KEYWORD: "**"}.get(each.kind, "")
        written.append(stars + each.name + ("" if each.default is each.empty else "="))
    return written


def members(cls):
    """With the fields, which are attributes of its instances only."""
    return {*dir(cls), *(name for base in cls.__mro__ for name in inspect.get_annotations(base))}


def broken_calls(old, new):
    """How a call that fitted the `old` parameters could fail with the `new`."""
    (old_placed, old_named), (new_placed, new_named) = _split(old), _split(new)
    problems = [
        f"{name} has moved"
        for place, name in enumerate(old_placed)
        if new_placed[place : place + 1] != [name]
    ]
    problems += [f"{name} is gone" for name in old_named if name not in new_named]
    problems += [
        f"{name} is required"
        for name, optional in new_named.items()
        if not optional and old_named.get(name, True)
    ]
    return problems


def _split(written):
    """The names that can be given by place, and whether each name is optional."""
    placed, named, starred = [], {}, False
    for each in written:
        name = re.sub(r"(?<=\*)\w+|=", "", each)
        if not starred and each != "*" and name != "**":
            placed.append(name)
        if each != "*":
            named[name] = each.endswith("=") or each.startswith("*")
        starred = starred or each.startswith("*")
    return placed, named


def lacking(old, new, path=""):
    """Where `new` differs from `old`, other than by having more keys."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [
            difference
            for key in old
            for difference in (
                lacking(old[key], new[key], f"{path}/{key}") if key in new else [f"{path}/{key}"]
            )
        ]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [
            each
            for i, pair in enumerate(zip(old, new, strict=True))
            for each in lacking(*pair, f"{path}/{i}")
        ]
    return [] if old == new else [f"{path}: {old!r} became {new!r}"]


def meaning(settings, folder):
    """What the settings come to, as plain values, with `folder` written as a dot."""
    values = settings.model_dump(mode="json", exclude={"game", "language"})
    values |= {
        name: getattr(settings, name).get_secret_value()
        for name in ("database_url", "secret", "webhook_url")
        if getattr(settings, name)
    }
    values["scheduled"] = {
        f"{series.language} {series.game}": {
            "review": series.review,
            "week": series.week,
            "days_ahead": series.days_ahead,
        }
        for series in settings.scheduled
    }
    return json.loads(json.dumps(values).replace(str(folder), "."))


def variables():
    """The top-level keys of `settings.toml`, as variables."""
    table = tomllib.loads((HERE / "surface/settings.toml").read_text(encoding="utf-8"))
    return {
        f"PUZZLES_{key.upper()}": ",".join(value) if isinstance(value, list) else str(value)
        for key, value in table.items()
        if not isinstance(value, dict)
    }
