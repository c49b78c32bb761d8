"""Write the parts of the docs that follow from the code: `make docs`. A test fails when they are stale."""

import re
from collections.abc import Iterator
from pathlib import Path

from pydantic.fields import FieldInfo

from puzzles.cli import app
from puzzles.settings import Settings
from puzzles.settings.load import VARIABLES

DOCS = Path(__file__).parent.parent / "docs"
GENERATED = re.compile(r"(?<=<!-- make docs -->\n).*?(?=<!-- end -->)", re.DOTALL)
DEPENDS_ON_THE_MACHINE = {"languages": "all", "workers": "one a core"}


def commands() -> str:
    text = app.generate_docs()
    text = re.sub(r" \*\[default: (\(\)|False|\"\"|)\]\*", "", text[text.index("\n## puzzles ") :])
    text = re.sub(r"(?m)^(puzzles [a-z -]+?) -m \S+", r"\1", text)  # cyclopts adds the running module
    text = re.sub(r", --(no|empty)-[a-z-]+`", "`", text)  # it lists these for subcommands, which refuse them
    return text.replace("```console\n", "```\n").rstrip() + "\n\n"


def settings() -> str:
    rows = (
        f"| `{name}` | {_default(name, field)} | {field.description} |"
        for name, field in Settings.model_fields.items()
        if name in VARIABLES.values()
    )
    return "\n".join(["", "| Key | Default | Meaning |", "| --- | --- | --- |", *rows, "", ""])


def _default(name: str, field: FieldInfo) -> str:
    if field.default_factory:
        return DEPENDS_ON_THE_MACHINE[name]
    if isinstance(field.default, tuple):
        return ", ".join(field.default)
    return "" if field.default is None else f"`{field.default}`"


def pages() -> Iterator[tuple[Path, str]]:
    """Each page with the text that it should have."""
    for name, part in (("commands.md", commands()), ("settings.md", settings())):
        before, after = GENERATED.split((DOCS / name).read_text(encoding="utf-8"))
        yield DOCS / name, before + part + after


if __name__ == "__main__":
    for path, text in pages():
        path.write_text(text, encoding="utf-8")
