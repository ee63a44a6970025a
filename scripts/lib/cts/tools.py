"""Finds the build's tools and runs them, keeping their output in a log."""

from __future__ import annotations

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path
from typing import Mapping, Sequence

from cts.console import Refusal, say

SOURCE_DIR = Path(__file__).resolve().parents[3]
SCRIPTS_DIR = SOURCE_DIR / "scripts"

# Ninja's "[3/9]", ctest's "3/9 Test" and make's "[ 33%]".
_PROGRESS = re.compile(r"\[(\d+)/(\d+)\]| *(\d+)/(\d+) Test|\[ *(\d+)%\]")


def cores() -> int:
    return len(os.sched_getaffinity(0))


def set_up(purpose: str) -> dict[str, str]:
    """Runs scripts/setup, and returns the environment to build in."""
    setup = subprocess.run([SCRIPTS_DIR / "setup", purpose], stdout=subprocess.PIPE, text=True)
    if setup.returncode != 0:
        raise Refusal("the tools for the build are missing")
    environment = dict(os.environ)
    for word in shlex.split(setup.stdout):
        name, equals, value = word.partition("=")
        if equals:
            environment[name] = value
    return environment


class _Progress:
    """One line that is rewritten in a terminal, and a line for each quarter elsewhere."""

    def __init__(self, activity: str) -> None:
        self._activity = activity
        self._quarter = 0
        self._terminal = sys.stdout.isatty()

    def read(self, line: str) -> None:
        match = _PROGRESS.match(line)
        if not match:
            return
        done, total, *_ = [int(number) for number in match.groups() if number] + [100]
        if self._terminal:
            print(f"\r{self._activity} {done}/{total}\033[K", end="", flush=True)
        elif total >= 20 and self._quarter < 4 * done // total < 4:
            self._quarter = 4 * done // total
            say(f"{self._activity} {done}/{total}")

    def close(self) -> None:
        if self._terminal:
            print("\r\033[K", end="", flush=True)


def run_logged(activity: str, command: Sequence[str | Path], log: Path,
               environment: Mapping[str, str]) -> bool:
    progress = _Progress(activity)
    with log.open("w", encoding="utf-8", buffering=1) as file, subprocess.Popen(
            command, env=environment, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT, text=True, errors="replace") as process:
        try:
            for line in process.stdout or ():
                file.write(line)
                progress.read(line)
        except KeyboardInterrupt:
            process.terminate()  # not SIGINT, which a background job's children ignore
            process.wait()
            raise
        finally:
            progress.close()
    return process.returncode == 0


def first_error(log: Path) -> str:
    """CMake's first error as one line, or else the log from its first error on."""
    text = log.read_text(encoding="utf-8", errors="replace")
    cmake_error = re.search(r"^CMake Error at [^\n]*\n((?: +[^\n]*\n|\n)+)", text, re.MULTILINE)
    if cmake_error and len(cmake_error[1]) < 1000:
        return " ".join(cmake_error[1].split())
    lines = text.splitlines()
    start = next((number for number, line in enumerate(lines)
                  if re.search(r"\b[Ee]rror\b[: ]|undefined reference", line)), len(lines) - 20)
    return "\n" + "\n".join(line[:300] for line in lines[max(start, 0):][:20])
