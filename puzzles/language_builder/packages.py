"""Fetch a pinned package with its ordinary client, check its hash, and read its files."""

import hashlib
import io
import logging
import os
import shutil
import subprocess
import tarfile
import tempfile
import zipfile
from pathlib import Path

from puzzles.errors import unknown
from puzzles.folders import cache_folder
from puzzles.language_builder.recipe import RECIPE_FILE, BuildError, Package, Recipe

Files = dict[str, bytes]

DOWNLOAD = {
    "apt": "apt-get download {name}={version}",
    "npm": "npm pack --ignore-scripts {name}@{version}",
    "pip": "pip download --no-deps --only-binary=:all: {name}=={version}",
}


log = logging.getLogger(__name__)


def recipe_files(recipe: Recipe, downloads: Path | None = None) -> dict[str, Files]:
    """By package."""
    downloads = downloads or cache_folder() / "sources"
    return {package.name: package_files(package, downloads) for package in recipe.packages}


def file_of(packages: dict[str, Files], package: str, path: str) -> bytes:
    if path not in packages[package]:
        raise BuildError(f"{RECIPE_FILE}: in {package}: {unknown('file', path, packages[package])}")
    return packages[package][path]


def package_files(package: Package, downloads: Path) -> Files:
    """Every file of the package by path. The archive is kept in `downloads` under its hash."""
    archive = downloads / package.sha256
    if not archive.is_file() or _sha256(archive) != package.sha256:
        _download(package, downloads)
    if package.client == "pip":
        with zipfile.ZipFile(archive) as wheel:
            return {name: wheel.read(name) for name in wheel.namelist()}
    if package.client == "apt":
        return _untar(run(["dpkg-deb", "--fsys-tarfile", str(archive)]))
    return _untar(archive.read_bytes())


def run(command: list[str], *, cwd: Path | None = None, stdin: bytes = b"") -> bytes:
    """The output of a program that the build depends on."""
    if shutil.which(command[0]) is None:
        raise BuildError(f"this build needs the program `{command[0]}`, which is not on PATH")
    environment = os.environ | {"LC_ALL": "C.UTF-8"}  # hunspell reads and writes by the locale
    done = subprocess.run(command, cwd=cwd, env=environment, input=stdin, capture_output=True, check=False)
    if done.returncode:
        raise BuildError(f"`{' '.join(command)}` failed:\n{done.stderr.decode(errors='replace')}")
    return done.stdout


def _download(package: Package, downloads: Path) -> None:
    command = [
        part.format(name=package.name, version=package.version) for part in DOWNLOAD[package.client].split()
    ]
    log.info("Fetching %s %s with %s", package.name, package.version, command[0])
    downloads.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=downloads) as scratch:
        run(command, cwd=Path(scratch))
        (fetched,) = Path(scratch).iterdir()
        found = _sha256(fetched)
        if package.sha256 and found != package.sha256:
            raise BuildError(
                f"{package.name} {package.version} has sha256 {found}, but the recipe pins {package.sha256}"
            )
        fetched.replace(downloads / found)
    if not package.sha256:
        raise BuildError(
            f"{package.name} {package.version} is not pinned yet. "
            f'Add this line to its table in {RECIPE_FILE}, and build again:\nsha256 = "{found}"'
        )


def _sha256(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def _untar(data: bytes) -> Files:
    files = {}
    with tarfile.open(fileobj=io.BytesIO(data)) as tar:
        for member in tar:
            if member.isfile() and (file := tar.extractfile(member)):
                files[member.name.removeprefix("./")] = file.read()
    return files
