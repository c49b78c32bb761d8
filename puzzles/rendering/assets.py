"""Scripts, styles and images, under names that change whenever their contents do."""

import hashlib
import posixpath
import re
from pathlib import PurePosixPath

from puzzles.buckets.files import CONTENT_TYPES, File
from puzzles.errors import InputError, quoted
from puzzles.rendering.lightening import lightened
from puzzles.rendering.sources import BUILT_IN, Sources, text_of

REFERENCES = {
    ".js": re.compile(r"""(?P<before>\b(?:from|import)\s*\(?["'])(?P<path>\.\.?/[^"']+)"""),
    ".css": re.compile(r"""(?P<before>\burl\(\s*["']?)(?P<path>(?![a-z]+:)[\w.][^"')?#\s]*)"""),
}


class Assets:
    """An asset's hash covers the hashed names that it refers to, so a change reaches all that import it."""

    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._files: dict[str, File] = {}
        self._needs: dict[str, list[str]] = {}
        for name in filter(_is_asset, sources):
            self._hash(name, ())

    def __contains__(self, name: str) -> bool:
        return name in self._files

    def files(self) -> list[File]:
        """Each comes after those that it refers to."""
        return list(self._files.values())

    def key(self, name: str) -> str:
        if name not in self._files:
            raise InputError(f"a template asks for the asset {quoted(name)}. Add it to site.templates.")
        return self._files[name].key

    def imports(self, name: str) -> list[str]:
        """All that a module needs, however deep, so that a page can fetch it in one round."""
        return self._needs[name]

    def _hash(self, name: str, importers: tuple[str, ...]) -> File:
        if name in importers:
            raise InputError(f"the asset {quoted(name)} imports itself, by way of {quoted(importers[-1])}.")
        if name not in self._files:
            body = self._rewritten(name, importers)
            path = PurePosixPath(name)
            stem = re.sub(r"[^\w-]", "-", "-".join(path.with_suffix("").parts[1:]), flags=re.ASCII)
            folder = "assets/maker" if path.parts[0] == "maker" else "assets"
            key = f"{folder}/{stem}.{hashlib.sha256(body).hexdigest()[:10]}{path.suffix}"
            self._files[name] = File(key, body)
        return self._files[name]

    def _rewritten(self, name: str, importers: tuple[str, ...]) -> bytes:
        needs: list[str] = []

        def hashed(match: re.Match[str]) -> str:
            target = posixpath.normpath(posixpath.join(posixpath.dirname(name), match["path"]))
            if target not in self._sources or not _is_asset(target):
                raise InputError(f"{quoted(name)} refers to {quoted(target)}. Add it to site.templates.")
            key = self._hash(target, (*importers, name)).key
            needs.extend((*self._needs[target], target))
            way = "../" if name.startswith("maker/") else "./"
            return match["before"] + way + key.removeprefix("assets/")

        body, suffix = self._sources[name], PurePosixPath(name).suffix
        if suffix in REFERENCES:
            text = text_of(self._sources, name)
            if body == self._sources.get(BUILT_IN + name):  # a publisher's own files stay as written
                text = lightened(text, suffix)
            body = REFERENCES[suffix].sub(hashed, text).encode()
        self._needs[name] = list(dict.fromkeys(needs))
        return body


def _is_asset(name: str) -> bool:
    suffix = PurePosixPath(name).suffix
    return name.startswith(("assets/", "games/", "maker/")) and suffix in CONTENT_TYPES and suffix != ".html"
