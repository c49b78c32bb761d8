"""Write the standby's code into the CloudFormation template: `python -m tools.standby_function`."""

import re
import textwrap
from pathlib import Path

ROOT = Path(__file__).parents[1]
TEMPLATE = ROOT / "infra/cloudformation.yaml"
SOURCES = ("puzzles/buckets/files.py", "puzzles/buckets/standby_copy.py", "infra/standby_handler.py")
CODE = re.compile(r"(?m)(?<=ZipFile: \|\n)(?:(?: {10}.*)?\n)+")


def function_code() -> str:
    """The sources as one module, since a template can hold only one."""
    parts = (f"# {name}\n{(ROOT / name).read_text(encoding='utf-8')}" for name in SOURCES)
    return re.sub(r"(?m)^from puzzles\..*\n", "", "\n\n".join(parts))


if __name__ == "__main__":
    code = textwrap.indent(function_code(), " " * 10) + "\n"
    TEMPLATE.write_text(CODE.sub(lambda _: code, TEMPLATE.read_text(encoding="utf-8")), encoding="utf-8")
