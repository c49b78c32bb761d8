"""Scripts and styles without what only their readers need. Whatever is in doubt stays."""

import re
from functools import lru_cache

KEPT_WHOLE = re.compile(r"/\*!|@license|\\$", re.MULTILINE)
BLOCK_COMMENT = re.compile(r"^[ \t]*/\*(?:(?!\*/).)*\*/[ \t]*$", re.MULTILINE | re.DOTALL)
QUOTED = re.compile(r"""("[^"\\]*"|["'`/].*)""")
"""A plain string, or the rest of the line from anything that may open a string, a pattern or a comment."""
SPARE_SPACE = {
    ".js": re.compile(r" (?=[{}()=:?|&>])|(?<=[{}(),;=:?|&>]) "),
    ".css": re.compile(r" (?=[{}>])|(?<=[{},;:>]) |;(?= ?})"),
}


@lru_cache(maxsize=256)
def lightened(code: str, suffix: str) -> str:
    """A file with a licence, or with a string of several lines, stays as it is."""
    if KEPT_WHOLE.search(code) or any(line.count("`") % 2 for line in code.split("\n")):
        return code
    lines = (line.strip() for line in BLOCK_COMMENT.sub("", code).split("\n"))
    return "".join(_tightened(line, suffix) for line in lines if line and not line.startswith("// "))


def _tightened(line: str, suffix: str) -> str:
    parts = QUOTED.split(line)
    parts[::2] = (SPARE_SPACE[suffix].sub("", part) for part in parts[::2])
    runs_on = line[-1] in "{,;" and "//" not in line
    return "".join(parts) + ("" if runs_on else "\n")
