"""What ctest saw of its tests. Runs in one tree share the log's name, so it is found by process."""

from __future__ import annotations

import os
import re
import shutil
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

_ENTRY = re.compile(
    r"^\d+/\d+ Testing: (?P<name>[^\n]*)\n.*?^Output:\n-+\n(?P<output>.*?)<end of output>\n"
    r"Test time =[^\n]*\n-+\nTest (?P<status>Pass|Fail)", re.MULTILINE | re.DOTALL)


@dataclass(frozen=True)
class Entry:
    name: str
    failed: bool
    output: str


def log_of(pid: int) -> Path:
    """The log that this ctest has open, even if another has since taken its name."""
    for descriptor in Path(f"/proc/{pid}/fd").iterdir():
        with suppress(OSError):
            if "/Testing/Temporary/Last" in os.readlink(descriptor):
                return descriptor
    return Path(os.devnull)


def follow(pid: int, copy: Path) -> None:
    """Forks a process that copies the log until ctest ends, however it does, and until then
    keeps open every file that this one has open."""
    with log_of(pid).open("rb", buffering=0) as log, copy.open("wb", buffering=0) as file:
        if os.fork():
            return
        try:
            os.setsid()
            os.closerange(0, 3)  # ctest waits for the end of its hook's output
            while os.path.exists(f"/proc/{pid}/exe"):  # which a zombie no longer has
                shutil.copyfileobj(log, file)
                time.sleep(0.02)
        finally:
            shutil.copyfileobj(log, file)
            os._exit(0)


def read_entries(log: Path) -> list[Entry]:
    return [Entry(match["name"], match["status"] == "Fail", match["output"])
            for match in _ENTRY.finditer(log.read_text(encoding="utf-8", errors="replace"))]
