"""A run's summary and progress as Markdown, for Prefect's page of the run, and back again for the desk."""

import re

from puzzles.pipeline.summary import Summary


def summary_markdown(summary: Summary) -> str:
    lines = [
        f"# {summary.kind.capitalize()}: {'done' if summary.ok else 'failed'}",
        "",
        summary.headline(),
        "",
    ]
    lines += [f"- {_as_text(line)}" for line in (*summary.problems(), *summary.notices)]
    if series := sorted({*summary.stored, *summary.published}):
        lines += ["", "| Language | Game | Stored | Published |", "| --- | --- | ---: | ---: |"]
        lines += [f"| {s[0]} | {s[1]} | {summary.stored[s]} | {summary.published[s]} |" for s in series]
    return "\n".join(lines)


def summary_lines(markdown: str) -> list[str]:
    """The headline, the problems and the notices."""
    lines = [line for line in markdown.splitlines() if line and line[0] not in "#|"]
    return [re.sub(r"\\(.)", r"\1", line.removeprefix("- ")) for line in lines]


def progress_line(step: str, done: int, total: int) -> str:
    return f"{step}: {done} of {total}"


def read_progress(line: str) -> tuple[str, int, int]:
    found = re.fullmatch(r"(.*): (\d+) of (\d+)", line)
    return (found[1], int(found[2]), int(found[3])) if found else (line, 0, 0)


def _as_text(line: str) -> str:
    return re.sub(r"([\\`*_\[\]<>|&!#])", r"\\\1", line)
