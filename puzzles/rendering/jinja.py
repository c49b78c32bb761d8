"""Jinja, made quick for pages that are mostly JSON and loops over it."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import cached_property
from operator import itemgetter
from typing import Any

from jinja2 import Environment, FunctionLoader, StrictUndefined, pass_eval_context
from jinja2.filters import sync_do_join
from jinja2.nodes import EvalContext
from markupsafe import Markup

from puzzles.games.document import compact_json
from puzzles.games.editing import blanked
from puzzles.rendering.compiled import CompiledTemplates
from puzzles.rendering.tiles import tile_face

_COMPILED = CompiledTemplates()
_OF_A_DICT = frozenset(dir(dict))
_CONTROLS = bytes([*range(9), 11, 12, *range(14, 32)])
_NON_CHARACTERS = "\ufffe", "\uffff"


class Serialised(dict[str, Any]):
    """A table that is written as JSON more than once, and never changed."""

    @cached_property
    def _json(self) -> str:
        return compact_json(self)


class SiteEnvironment(Environment):
    def __init__(self, load: Callable[[str], str | None]) -> None:
        super().__init__(
            loader=FunctionLoader(load),
            autoescape=True,
            undefined=StrictUndefined,
            auto_reload=False,
            bytecode_cache=_COMPILED,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
        )
        self.filters.update(
            join=_join,
            script_json=_script_json,
            blanked=blanked,
            tile_face=tile_face,
            required_by_length=_required_by_length,
        )

    def getattr(self, obj: Any, attribute: str) -> Any:
        """As Jinja's, but `entry.word` does not raise and catch an error for every entry."""
        if isinstance(obj, dict) and attribute in obj and attribute not in _OF_A_DICT:
            return obj[attribute]
        return super().getattr(obj, attribute)

    def make_globals(self, d: Any) -> dict[str, Any]:
        """Jinja's own is a ChainMap, which is slow to copy into every page and every import."""
        return {**self.globals, **(d or {})}


def printable(page: str) -> bytes:
    """XML has no way to write a control character, and one in a title would break the whole feed."""
    for sign in _NON_CHARACTERS:
        page = page.replace(sign, "")
    return page.encode().translate(None, _CONTROLS)


def json_of(value: object) -> str:
    """As `compact_json`, with what is `Serialised` in its tables written only once."""
    if isinstance(value, Serialised):
        return value._json
    if isinstance(value, dict) and any(isinstance(inner, Serialised) for inner in value.values()):
        fields = (f"{compact_json(str(name))}:{json_of(inner)}" for name, inner in value.items())
        return f"{{{','.join(fields)}}}"
    return compact_json(value)


@pass_eval_context
def _join(context: EvalContext, items: Iterable[Any], d: str = "", attribute: str | int | None = None) -> str:
    """As Jinja's, which looks at each of a board's letters and a list's words in Python."""
    items = list(items)
    with suppress(LookupError, TypeError):
        texts = items if attribute is None else list(map(itemgetter(attribute), items))
        if {type(d), *map(type, texts)} == {str}:
            return d.join(texts)
    return sync_do_join(context, items, d, attribute)


def _required_by_length(entries: Iterable[Mapping[str, Any]]) -> list[tuple[int, list[str]]]:
    """The spellings of the required words of each length, shortest first."""
    groups: dict[int, list[str]] = {}
    for entry in entries:
        if entry["required"]:
            groups.setdefault(len(entry["word"]), []).append(entry["display"])
    return sorted(groups.items())


def _script_json(value: object) -> Markup:
    """JSON that cannot end the `<script>` element around it."""
    return Markup(json_of(value).replace("<", "\\u003c"))
