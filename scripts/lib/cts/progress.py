"""Shows how far a build or a run has come."""

from __future__ import annotations

import re
import shutil
import sys
import time

from cts.console import say

# Ninja's "[3/9]" and make's "[ 33%]".
_STEP = re.compile(r"\[(\d+)/(\d+)\]|\[ *(\d+)%\]")


class Progress:
    """One line that is rewritten in a terminal, and elsewhere a line for each quarter or minute.

    With `announces`, there is also a line at the start.
    """

    def __init__(self, activity: str, announces: bool = False) -> None:
        self._activity = activity
        self._terminal = sys.stdout.isatty()
        self._began = time.monotonic()
        self._announces = announces
        self._quarter, self._minute = -announces, 0

    def show(self, done: int, total: int, failed: int = 0, last: str = "", unit: str = "") -> None:
        minutes, seconds = divmod(int(time.monotonic() - self._began), 60)
        failures = f", {failed} failed" if failed else ""
        status = f"{self._activity} {done}/{total}{unit}{failures}, {minutes}:{seconds:02}"
        if self._terminal:
            text = f"{status}  {last}"[:shutil.get_terminal_size().columns - 1].rstrip()
            print(f"\r{text}\033[K", end="", flush=True)
        elif (total >= 20 or unit or self._announces) and done < total and (
                self._quarter < 4 * done // total or self._minute < minutes):
            self._quarter, self._minute = 4 * done // total, minutes
            say(status)

    def read(self, line: str) -> None:
        step = _STEP.match(line)
        if step:
            done, total, *_ = [int(number) for number in step.groups() if number] + [100]
            self.show(done, total)

    def close(self) -> None:
        if self._terminal:
            print("\r\033[K", end="", flush=True)
