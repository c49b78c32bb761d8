"""Templates compiled earlier, in this process or in another."""

import hashlib
import os
import threading
from contextlib import suppress
from pathlib import Path

import jinja2
from jinja2.bccache import Bucket, BytecodeCache

from puzzles.folders import cache_folder

OPTIONS = ("autoescape", "trim_blocks", "lstrip_blocks", "keep_trailing_newline")
"""Those of ours that change what a template compiles to."""
SEAL = hashlib.sha256().digest_size


class CompiledTemplates(BytecodeCache):
    """For environments with the same options. Jinja takes a template only if its source is still the same.

    A file that is damaged, or cannot be written, costs only the time to compile.
    """

    def __init__(self) -> None:
        self._code: dict[str, bytes] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        if bucket.key not in self._code:
            with suppress(OSError):
                sealed = _path(bucket).read_bytes()
                if hashlib.sha256(sealed[SEAL:]).digest() == sealed[:SEAL]:
                    self._code[bucket.key] = sealed[SEAL:]
        bucket.bytecode_from_string(self._code.get(bucket.key, b""))

    def dump_bytecode(self, bucket: Bucket) -> None:
        code = self._code[bucket.key] = bucket.bytecode_to_string()
        with suppress(OSError):
            (path := _path(bucket)).parent.mkdir(exist_ok=True)
            unfinished = path.with_suffix(f".{os.getpid()}-{threading.get_ident()}")
            try:
                unfinished.write_bytes(hashlib.sha256(code).digest() + code)
                unfinished.replace(path)
            finally:
                unfinished.unlink(missing_ok=True)


def _path(bucket: Bucket) -> Path:
    made_with = jinja2.__version__, [getattr(bucket.environment, name) for name in OPTIONS]
    return cache_folder() / "templates" / hashlib.sha256(repr((bucket.key, made_with)).encode()).hexdigest()
