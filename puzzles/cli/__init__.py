"""The `puzzles` command. Only the module of the command that runs is imported, so that it starts quickly."""

import errno
import gc
import logging
import os
import re
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from cyclopts import App, CycloptsError, Group, Parameter

from puzzles.cli.terminal import LogHandler
from puzzles.errors import InputError, PuzzlesError
from puzzles.redaction import redacted, redacted_traceback

COMMANDS = {
    "Run": "runs:nightly runs:release runs:backfill runs:render standby:standby serving:up serving:serve "
    "plays:collect",
    "Watch": "status:status status:verify report:report plays:plays",
    "Review": "review:approve review:reject review:withdraw pin:pin sponsor:sponsor review:show",
    "Keep": "starter:init backup:dump backup:restore mending:refresh mending:take_back",
    "Edit": "editor:editor editor:user words:ban words:unban words:bans words:word",
    "Files": "files:import_ files:lists export:export",
    "Tools": "documents:generate documents:check themes:themes language:language solve:solve",
}
"""By group: each command's module, and its function or App there."""
_GROUPS = {title: Group.create_ordered(title) for title in COMMANDS}
"""Made once: an App of subcommands keeps its group, and cyclopts refuses two groups of one name."""


def _commands(summarised: bool = False) -> App:
    app = App(
        name="puzzles",
        help="Generate, review and publish daily puzzles.\n\n"
        "Settings come from `puzzles.toml` and `PUZZLES_*` variables. Start with `puzzles nightly`.",
        version=lambda: version("daily-puzzles"),
        default_parameter=Parameter(negative=()),
    )
    for title, paths in COMMANDS.items():
        for position, path in enumerate(paths.split()):
            summary = _summary(*path.split(":")) if summarised else None
            app.command(f"puzzles.cli.{path}", help=summary, group=_GROUPS[title], sort_key=position)
    return app


def _summary(module: str, name: str) -> str:
    """The first line of a command's help, from its source: importing them all would take a second."""
    source = Path(__file__).with_name(f"{module}.py").read_text(encoding="utf-8")
    return str(re.findall(rf'(?ms)^(?:def {name}\(.*?"""|{name} = App\(.*?help=")([^"\n]+)', source)[0])


app = _commands()


def run(arguments: Sequence[str]) -> int:
    """The exit status: 0 for done, 1 for a failed run or check, 2 for bad input."""
    try:
        chosen = app if arguments and arguments[0] in app and arguments[0][0] != "-" else _commands(True)
        result = chosen(arguments, print_error=False, exit_on_error=False, result_action="return_value")
        sys.stdout.flush()
    except (InputError, CycloptsError) as error:
        print("puzzles:", redacted(" ".join(str(error).split())), file=sys.stderr)
        return 2
    except PuzzlesError as error:
        for line in str(error).splitlines():
            print("puzzles:", line, file=sys.stderr)
        return 1
    except BrokenPipeError:  # as under `| head`
        _drop_unwritten_output()
        return 141
    except OSError as error:  # as when the disk under stdout is full
        _drop_unwritten_output()
        print(f"puzzles: {_described(error)}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("puzzles: interrupted. What was finished is kept", file=sys.stderr)
        return 130
    return int(result or 0)


def _drop_unwritten_output() -> None:
    """Or Python would try to write it again as it exits, and print a traceback."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _described(error: OSError) -> str:
    full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG) and not error.filename
    return f"cannot write the output: {error.strerror}" if full else redacted(f"this machine failed: {error}")


def main() -> None:
    # Importing makes many objects and little garbage, so the first collection waits until it is over.
    gc.set_threshold(600_000)
    gc.callbacks.append(lambda _phase, _counts: gc.set_threshold(100_000))
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")  # or it reads every installed package's list
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy would start a thread a core, for no work
    sys.stdout.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
    log = logging.getLogger("puzzles")
    log.setLevel(logging.INFO)
    log.addHandler(LogHandler())
    log.propagate = False
    sys.excepthook = lambda _kind, error, _trace: print(redacted_traceback(error), file=sys.stderr)
    status = run(sys.argv[1:])
    gc.freeze()  # and the collection at exit is of no use
    sys.exit(status)
