"""Finds or fetches the sources of the libraries that the suite is built with."""

from __future__ import annotations

import json
import os
import re
import shutil
import subprocess
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from cts.console import Refusal
from cts.tools import SCRIPTS_DIR, SOURCE_DIR

BUNDLED = "dependencies"  # the folder in which cmake/Dependencies.cmake looks
_SYSTEM_PREFIXES = ("/usr/local", "/usr")
_PINS = json.loads((SOURCE_DIR / "cmake/dependencies.json").read_bytes())


@dataclass(frozen=True)
class Library:
    name: str
    option: str
    headers: str  # this and `build_files` are paths in its repository
    version_macro: str
    debian_source: str
    build_files: tuple[str, ...] = ()
    # Distributions' packages whose headers are the whole library, so that they can stand for it.
    packages: tuple[str, ...] = ()

    @property
    def tag(self) -> str:
        return str(_PINS[self.name]["tag"])


LIBRARIES = (
    Library("Catch2", "catch2", "src/catch2", "CATCH_VERSION", "catch2",
            build_files=("CMakeLists.txt", "CMake", "src/CMakeLists.txt")),
    Library("tomlplusplus", "toml", "include/toml++", "TOML_LIB", "tomlplusplus",
            packages=("libtomlplusplus-dev", "tomlplusplus-devel", "tomlplusplus")),
    Library("nlohmann_json", "json", "include/nlohmann", "NLOHMANN_JSON_VERSION", "nlohmann-json3",
            packages=("nlohmann-json3-dev", "json-devel", "nlohmann-json")),
)


@dataclass(frozen=True)
class Sources:
    """A copy of a library that is complete, new enough and has a licence."""
    library: Library
    root: Path
    version: str
    licences: list[Path]

    def copy_to(self, folder: Path) -> None:
        """Takes only what a build needs, and the licences."""
        for part in (self.library.headers, *self.library.build_files):
            (folder / part).parent.mkdir(parents=True, exist_ok=True)
            if (self.root / part).is_dir():
                shutil.copytree(self.root / part, folder / part)
            else:
                shutil.copy2(self.root / part, folder / part)
        for licence in self.licences:
            name = licence.name if licence.name.startswith("LICENSE") else "LICENSE"
            shutil.copy2(licence, folder / name)


def _version(library: Library, root: Path) -> tuple[int, ...]:
    text = "".join(path.read_text(errors="replace")
                   for path in sorted((root / library.headers).rglob("*.h*")) if path.is_file())
    numbers = (re.search(rf"#define {library.version_macro}_{part} +(\d+)", text)
               for part in ("MAJOR", "MINOR", "PATCH"))
    return tuple(int(number[1]) for number in numbers if number)


def inspect(library: Library, root: Path) -> Sources:
    """`root` is the library's source tree, or the prefix in which its headers are installed."""
    for part in (library.headers, *library.build_files):
        if not (root / part).exists():
            raise Refusal(f"{root} has no {part}")
    version, oldest = _version(library, root), _PINS[library.name]["oldest"]
    dotted = ".".join(map(str, version)) or "of an unknown version"
    if version < tuple(map(int, oldest.split("."))):
        raise Refusal(f"{root} has {library.name} {dotted}, and the suite needs {oldest} or later")
    patterns = ["LICENSE*"]
    if library.packages and (root / "share").is_dir():  # a prefix, which many packages share
        patterns = [f"share/{place}" for package in library.packages
                    for place in (f"doc/{package}/copyright", f"licenses/{package}/*")]
    licences = [path for pattern in patterns for path in sorted(root.glob(pattern))
                if path.is_file()]
    if not licences:
        raise Refusal(f"{root} has no licence file for {library.name}")
    return Sources(library, root, dotted, licences)


def _run(*command: str | Path, timeout: int) -> None:
    program = Path(command[0]).name
    try:
        run = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True,
                             errors="replace", timeout=timeout)
    except FileNotFoundError:
        raise Refusal(f"{program} is not installed") from None
    except subprocess.TimeoutExpired:
        raise Refusal(f"{program} did not finish in {timeout} s") from None
    if run.returncode != 0:
        lines = run.stderr.splitlines()
        raise Refusal(next((line for line in lines if line.startswith(("fatal:", f"{program}:"))),
                           f"{program} failed"))


def _from_debian(library: Library, folder: Path) -> None:
    _run(SCRIPTS_DIR / "lib/debian-source", library.debian_source, folder, timeout=600)


def _from_git(library: Library, folder: Path) -> None:
    repository = _PINS[library.name]["repository"]
    # A clone may take long, so a quick question first tells a slow network from none.
    _run("git", "ls-remote", "--exit-code", repository, library.tag, timeout=10)
    _run("git", "clone", "--depth=1", f"--branch={library.tag}", repository, folder, timeout=600)


def _keep(sources: Sources, kept: Path) -> None:
    """So that the next bundle needs no network. A cache that cannot be written does no harm."""
    with suppress(OSError):
        kept.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=kept.parent) as unfinished:
            sources.copy_to(Path(unfinished, "sources"))
            shutil.rmtree(kept, ignore_errors=True)
            Path(unfinished, "sources").rename(kept)


def find(library: Library, downloads: Path) -> tuple[Sources, str]:
    """Also says where they came from. A copy on this machine comes before a download."""
    tools_dir = Path(os.environ["tools_dir"])  # from lib/common.sh
    kept = tools_dir / "sources" / f"{library.name}-{library.tag}"
    roots = [SOURCE_DIR / BUNDLED / library.name, kept]
    if library.packages:
        prefixes = os.environ.get("CMAKE_PREFIX_PATH", "").split(":")
        roots += [Path(prefix) for prefix in
                  (*prefixes, str(tools_dir / "backports/usr"), *_SYSTEM_PREFIXES) if prefix]
    problems = []
    for root in roots:
        if (root / library.headers).exists():
            try:
                return inspect(library, root), str(root)
            except Refusal as problem:
                problems.append(problem)
    for origin, fetch in (("Debian's source package", _from_debian), ("GitHub", _from_git)):
        folder = downloads / f"{library.name} from {origin}"
        try:
            fetch(library, folder)
            sources = inspect(library, folder)
        except Refusal as problem:
            problems.append(problem)
        else:
            _keep(sources, kept)
            return sources, origin
    raise Refusal("\n".join([
        f"the sources of {library.name} are not on this machine and cannot be downloaded:",
        *(f"  {problem}" for problem in problems),
        f"Run this on a machine with a network, or name a copy of {library.name} {library.tag} "
        f"with --{library.option} DIR."]))
