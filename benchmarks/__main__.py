"""Run the generators' benchmarks one after the other, and print their tables as Markdown."""

import argparse
import os
import subprocess
import sys

OUTSIDE = {
    "--baseline": ("strands", "--baseline", "the plain Python strands generator, a file with `lay_out`"),
    "--enable": ("boggle", "--enable", "the ENABLE2K word list"),
    "--boggle-peer": ("boggle", "--peer", "the folder with hybrid-boggle's built cpp_boggle module"),
    "--wordsearch-python": (
        "wordsearch",
        "--peer-python",
        "a Python 3.12 or later with word-search-generator",
    ),
    "--release": ("startup boards", "--release", "the Python of an earlier release"),
    "--plot": ("candidates", "--plot", "where to write the SVG of quality against candidates"),
}
"""Each flag, with the benchmarks that take it and its name there."""
BENCHMARKS = (
    "strands",
    "boggle",
    "wordsearch",
    "lexagons",
    "hex",
    "boards",
    "candidates",
    "startup",
    "rendering",
    "reroll",
    "maker",
    "collect",
)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=BENCHMARKS, default=BENCHMARKS)
    for flag, (_, _, meaning) in OUTSIDE.items():
        parser.add_argument(flag, dest=flag, metavar="PATH", help=meaning)
    given = vars(parser.parse_args())
    for name in given["only"]:
        print(f"\n## {name}\n", flush=True)
        flags = [
            f"{own}={given[flag]}"
            for flag, (takers, own, _) in OUTSIDE.items()
            if name in takers.split() and given[flag]
        ]
        command = [sys.executable, "-m", f"benchmarks.{name}", *flags]
        if subprocess.run(command, env=os.environ | {"OPENBLAS_NUM_THREADS": "1"}).returncode:
            sys.exit(f"The {name} benchmark failed.")


if __name__ == "__main__":
    main()
