"""Shows how far a build or a ctest run has come."""

from __future__ import annotations

import re
import shutil
import sys
import time

from cts.console import say

# Ninja's "[3/9]", ctest's "3/9 Test" and make's "[ 33%]".
_STEP = re.compile(r"\[(\d+)/(\d+)\]| *(\d+)/(\d+) Test|\[ *(\d+)%\]")
_STARTED = re.compile(r" *Start +\d+: (.*)")
_FAILED = re.compile(r" *\d+/\d+ Test .*\*\*\*(?!Skipped)")


class Progress:
    """One line that is rewritten in a terminal, and a line for each quarter elsewhere."""

    def __init__(self, activity: str) -> None:
        self._activity = activity
        self._terminal = sys.stdout.isatty()
        self._began = time.monotonic()
        self._count = self._running = ""
        self._quarter = self._failed = 0

    def _status(self) -> str:
        minutes, seconds = divmod(int(time.monotonic() - self._began), 60)
        failed = f", {self._failed} failed" if self._failed else ""
        return f"{self._activity}{self._count}{failed}, {minutes}:{seconds:02}"

    def read(self, line: str) -> None:
        step, started = _STEP.match(line), _STARTED.match(line)
        self._failed += bool(_FAILED.match(line))
        if started:
            self._running = f"  {started[1]}"
        if step:
            done, total, *_ = [int(number) for number in step.groups() if number] + [100]
            self._count = f" {done}/{total}"
            if not self._terminal and total >= 20 and self._quarter < 4 * done // total < 4:
                self._quarter = 4 * done // total
                say(self._status())
        if self._terminal and (step or started):
            text = (self._status() + self._running)[:shutil.get_terminal_size().columns - 1]
            print(f"\r{text}\033[K", end="", flush=True)

    def close(self) -> None:
        if self._terminal:
            print("\r\033[K", end="", flush=True)
