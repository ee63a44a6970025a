"""Runs clang-tidy on the files whose input has changed since it last found them clean."""

from __future__ import annotations

import hashlib
import json
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Sequence

from cts.console import plural, say
from cts.tools import SOURCE_DIR, cores

CLANG_TIDY = "clang-tidy-22"
# The host pass sees device functions too. The macros stand in for names that HIP 5.2's headers use
# and clang 22 no longer has.
_DEVICE_FLAGS = ("--cuda-host-only", "-nogpulib", "-D__AMDGCN_WAVEFRONT_SIZE=64",
                 "-D__llvm_amdgcn_rcp_f16=", "-D__llvm_amdgcn_rcp_2f16=")


def _digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest() if path.is_file() else ""


class _Cache:
    """For each way of checking a file, what all the files held that its last clean check read.

    The checkout and the build go by placeholders, so that every clone on a machine shares it.
    """

    def __init__(self, directory: Path, build_dir: Path) -> None:
        self._directory = directory
        self._places = {"<build>": str(build_dir), "<checkout>": str(SOURCE_DIR)}
        directory.mkdir(parents=True, exist_ok=True)

    def _portable(self, text: str) -> str:
        for placeholder, place in self._places.items():
            text = text.replace(place, placeholder)
        return text

    def _entry(self, settings: str) -> Path:
        return self._directory / hashlib.sha256(self._portable(settings).encode()).hexdigest()

    def is_clean(self, settings: str) -> bool:
        try:
            text = self._entry(settings).read_text()
            for placeholder, place in self._places.items():
                text = text.replace(placeholder, place)
            return all(_digest(Path(name)) == digest for name, digest in json.loads(text).items())
        except (OSError, ValueError):
            return False

    def add(self, settings: str, inputs: Sequence[Path], started: int) -> None:
        digests = {str(path): _digest(path) for path in inputs}
        # A file that was saved meanwhile may not be what was checked.
        if all(path.stat().st_mtime_ns <= started for path in inputs if path.exists()):
            self._entry(settings).write_text(self._portable(json.dumps(digests)))


def _flags(source: Path) -> list[str]:
    """The compiler's own warnings are for the builds, and clang-tidy would only drop them."""
    return ["-w", f"-I{SOURCE_DIR / 'include'}",
            *(_DEVICE_FLAGS if source.suffix == ".hip" else ())]


def _check(source: Path, database_dir: Path, cache: _Cache, settings: str) -> bool:
    with tempfile.NamedTemporaryFile("r") as headers:
        started = Path(headers.name).stat().st_mtime_ns  # by the clock that stamps files
        listing = ["-Xclang", "-header-include-file", "-Xclang", headers.name,
                   "-Xclang", "-sys-header-deps"]
        tidy = subprocess.run(
            [CLANG_TIDY, "--quiet", "-p", database_dir, source,
             *(f"--extra-arg={flag}" for flag in (*_flags(source), *listing))],
            stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        included = sorted(set(headers.read().splitlines()))
    if tidy.returncode != 0:
        say(tidy.stdout)
        return False
    configurations = [folder / ".clang-tidy" for folder in source.parents
                      if folder.is_relative_to(SOURCE_DIR)]
    if all(Path(name).is_absolute() for name in included):
        cache.add(settings, [source, *map(Path, included), *configurations], started)
    return True


def clang_tidy(sources: Sequence[Path], build_dir: Path, cache_dir: Path) -> bool:
    """Needs only a configured build. A source that it leaves out borrows a neighbour's flags."""
    database = json.loads((build_dir / "compile_commands.json").read_text())
    # A source that is compiled several times is checked once.
    commands = {entry["file"]: entry for entry in database}
    database_dir = build_dir / "clang-tidy"
    database_dir.mkdir(exist_ok=True)
    (database_dir / "compile_commands.json").write_text(json.dumps(list(commands.values())))

    version = subprocess.run([CLANG_TIDY, "--version"], stdout=subprocess.PIPE, text=True).stdout
    cache = _Cache(cache_dir, build_dir)
    settings = {source: repr((source, commands.get(str(source), commands), _flags(source), version))
                for source in (SOURCE_DIR / source for source in sources)}
    changed = [source for source in settings if not cache.is_clean(settings[source])]
    say(f"{plural(len(changed), 'file')} to check, and {len(sources) - len(changed)} unchanged")
    with ThreadPoolExecutor(cores()) as pool:
        return all(list(pool.map(
            lambda source: _check(source, database_dir, cache, settings[source]), changed)))
