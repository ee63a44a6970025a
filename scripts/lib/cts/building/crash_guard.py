"""A compiler launcher that leaves out the kernels which crash the compiler.

usage: run.py building.crash_guard CACHE_DIR COMPILER [OTHER_LAUNCHER...] COMPILER ARGUMENT...

The unit is compiled again with CTS_CRASHED_KERNELS defined as the keys of those kernels, or with
CTS_CRASHED_UNIT if they cannot be told apart. The suite reports their cases as failures.
"""

from __future__ import annotations

import os
import subprocess
import sys
from pathlib import Path
from typing import Sequence

from cts.console import plural
from cts.run.crash_search import (crashed, crashing_keys, digest, run, was_stopped, without,
                                  without_outputs)


class Unit:
    def __init__(self, cache: Path, launcher: Sequence[str], command: Sequence[str]) -> None:
        self.launcher = launcher
        self.command = [*command, "-fno-crash-diagnostics"]
        self.source = Path(command[command.index("-c") + 1])
        self.header = Path(command[command.index("-o") + 1] + ".crashed.h")
        compiler = os.stat(command[0])
        self.cache = cache / digest(compiler.st_size, compiler.st_mtime_ns, list(command))

    def compile(self, definition: str = "") -> subprocess.CompletedProcess[str]:
        if not definition:
            return run([*self.launcher, *self.command])
        self.header.write_text(f"#define {definition}\n", encoding="utf-8")
        # A header written during the compile would make the object look out of date.
        os.utime(self.header, ns=(self.source.stat().st_mtime_ns,) * 2)
        return run([*self.launcher, *self.command, "-include", str(self.header)])

    def _cache_entry(self) -> Path:
        return self.cache / digest(run([*without_outputs(self.command), "-E"]).stdout)

    def recall(self) -> list[int]:
        """Preprocesses only a unit that has crashed this compiler before."""
        if not self.cache.is_dir():
            return []
        entry = self._cache_entry()
        return [int(key) for key in entry.read_text().split()] if entry.exists() else []

    def remember(self, keys: Sequence[int]) -> None:
        entry = self._cache_entry()
        self.cache.mkdir(parents=True, exist_ok=True)
        partial = entry.with_suffix(f".{os.getpid()}")
        partial.write_text(" ".join(map(str, keys)))
        partial.replace(entry)

    def compile_without(self, keys: Sequence[int]) -> subprocess.CompletedProcess[str]:
        result = self.compile("CTS_CRASHED_KERNELS " + ",".join(map(str, keys)))
        if result.returncode == 0:
            result.stderr += (f"{self.source.name}: the compiler crashes on "
                              f"{plural(len(keys), 'kernel')}, whose cases will report it\n")
        return result


def guarded_compile(unit: Unit) -> subprocess.CompletedProcess[str]:
    keys = unit.recall()
    if keys:
        result = unit.compile_without(keys)
        if result.returncode == 0:
            return result

    result = unit.compile()
    if result.returncode == 0 or was_stopped(result):
        return result
    # A back end can also give up with a plain error. A source error yields no keys.
    keys = crashing_keys(unit.command)
    if keys:
        result = unit.compile_without(keys)
        if result.returncode == 0:
            unit.remember(keys)
    if not crashed(result):
        return result

    crash = result.stderr
    result = unit.compile("CTS_CRASHED_UNIT")
    result.stderr += (f"{crash}{unit.source.name}: the compiler crashes on this unit as a whole, "
                      "and all of its cases will report it\n")
    return result


def main(arguments: list[str]) -> int:
    cache, compiler, *rest = arguments
    start = rest.index(compiler)
    launcher, command = rest[:start], rest[start:]
    # -Werror is applied here, so that builds with and without it share their cached objects.
    result = guarded_compile(Unit(Path(cache), launcher, without(command, ["-Werror"], [])))
    sys.stdout.write(result.stdout)
    sys.stderr.write(result.stderr)
    if "-Werror" in command and "warning: " in result.stderr:
        print("error: the warnings above are errors [-Werror]", file=sys.stderr)
        return 1
    return 0 if result.returncode == 0 else 1
