"""The kernels' files on disk, through a small kernel that is defined afresh as in a new process."""

import os
import subprocess
import sys
import time

import pytest

from puzzles.games import jit, jit_cache

DAY = 24 * 3600


@pytest.fixture
def kernels(tmp_path, monkeypatch):
    monkeypatch.setenv("PUZZLES_CACHE", str(tmp_path))
    return tmp_path / "kernels"


@jit.helper
def top_bits(bits):
    return jit.shift_down(bits, 60)


def small(bits):
    return top_bits(bits)


def compiles():
    """How many times the kernel had to be compiled to give its answer."""
    jit_cache._prune_once.cache_clear()
    kernel = jit.bare_kernel(small)
    assert kernel(-1) == 15
    return kernel.stats.cache_misses.total()


def age(folder, days):
    for path in (*folder.rglob("*"), folder):
        os.utime(path, (time.time() - days * DAY,) * 2)


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
def test_a_damaged_file_is_compiled_again_and_then_kept(kernels, suffix):
    assert [compiles(), compiles()] == [1, 0]
    for damage in (
        lambda b: b"",
        lambda b: b[: len(b) // 2],
        lambda b: bytes(len(b)),
        lambda b: b"cno\nsuch\n.",
    ):
        (file,) = kernels.rglob(f"*.{suffix}")
        file.write_bytes(damage(file.read_bytes()))
        assert [compiles(), compiles()] == [1, 0]


def test_a_kernel_that_cannot_be_saved_still_runs(kernels):
    kernels.write_text("in the way")
    assert compiles() == 1


def test_a_compile_prunes_only_what_has_long_been_unused(kernels):
    for name, days in {"old": 61, "recent": 45, "read": 400, "marked": 400}.items():
        (kernels / name / "inner").mkdir(parents=True)
        (kernels / name / "inner" / "a.nbi").touch()
        age(kernels / name, days)
    os.utime(kernels / "read" / "inner" / "a.nbi", (time.time(), 0))
    os.utime(kernels / "marked")
    assert compiles() == 1
    assert {folder.name for folder in kernels.glob("*[a-z]") if "-" not in folder.name} == {
        "recent",
        "read",
        "marked",
    }


def test_loading_a_kernel_marks_it_as_used(kernels):
    compiles()
    (folder,) = kernels.iterdir()
    age(folder, 400)
    assert compiles() == 0
    assert time.time() - folder.stat().st_mtime < DAY


def test_processes_that_start_together_compile_a_kernel_once(kernels):
    code = f"from {__name__} import compiles; print(compiles())"
    processes = [subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE) for _ in range(2)]
    with processes[0], processes[1]:
        assert sorted(int(process.stdout.read()) for process in processes) == [0, 1]
