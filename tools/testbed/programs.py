"""PostgreSQL, SeaweedFS, Hunspell and PgBouncer, installed without root, Docker or conda."""

import asyncio
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from filelock import FileLock

PACKAGES = ("postgresql 18.*", "seaweedfs 4.*", "hunspell 1.7.*")


def programs_folder() -> Path:
    """Outside the checkout, where the unprivileged user that runs PostgreSQL for root can reach it."""
    folder = Path(tempfile.gettempdir()) / f"daily-puzzles-testbed-{os.getuid()}"
    if not folder.exists():
        folder.mkdir(exist_ok=True)
        folder.chmod(0o755)
    if folder.lstat().st_uid != os.getuid():
        raise RuntimeError(f"{folder} belongs to another user: set TMPDIR to a folder of your own")
    return folder


def install_servers() -> Path:
    """The folder with `initdb`, `postgres`, `weed` and `hunspell`."""
    prefix = programs_folder() / "servers"
    stamp = prefix / "installed"
    with FileLock(prefix.with_suffix(".lock")):
        if not stamp.exists() or stamp.read_text() != str(PACKAGES):
            shutil.rmtree(prefix, ignore_errors=True)
            umask = os.umask(0o022)
            try:
                asyncio.run(_install(prefix))
            finally:
                os.umask(umask)
            stamp.write_text(str(PACKAGES))
    return prefix / "bin"


def install_pgbouncer() -> list[str]:
    """Its command. conda-forge has none, so it is the one on PATH, or else Debian's, merely unpacked."""
    if found := shutil.which("pgbouncer"):
        return [found]
    if not shutil.which("apt-get"):
        raise RuntimeError("the soak needs PgBouncer: install it, so that `pgbouncer` is on PATH")
    folder = programs_folder() / "pgbouncer"
    root = folder / "root"
    with FileLock(folder.with_suffix(".lock")):
        if not root.exists():
            _unpack_debian_packages(folder, "pgbouncer").rename(root)
    libraries = ":".join(sorted({str(library.parent) for library in root.rglob("*.so*")}))
    return ["env", f"LD_LIBRARY_PATH={libraries}", str(root / "usr" / "sbin" / "pgbouncer")]


def _unpack_debian_packages(folder: Path, name: str) -> Path:
    """With the dependencies that this machine lacks. It needs no root, and starts no service."""
    for part in ("lists/partial", "archives/partial"):
        (folder / part).mkdir(parents=True, exist_ok=True)
    own = (f"-oDir::State::lists={folder}/lists", f"-oDir::Cache={folder}", "-oDebug::NoLocking=1")
    for action in (
        ["update"],
        ["install", "--download-only", "--no-install-recommends", "--reinstall", name],
    ):
        subprocess.run(["apt-get", "-qq", *own, *action], check=True, stdout=subprocess.DEVNULL)
    for package in (folder / "archives").glob("*.deb"):
        subprocess.run(["dpkg", "--extract", package, folder / "unpacking"], check=True)
    return folder / "unpacking"


async def _install(prefix: Path) -> None:
    import rattler

    records = await rattler.solve(["conda-forge"], PACKAGES, virtual_packages=rattler.VirtualPackage.detect())
    await rattler.install(records, prefix, show_progress=False, execute_link_scripts=False)
