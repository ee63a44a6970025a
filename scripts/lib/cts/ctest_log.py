"""What ctest saw of its tests. Runs in one tree share the log's name, so it is found by process."""

from __future__ import annotations

import os
import re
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


def read_entries(log: Path) -> list[Entry]:
    return [Entry(match["name"], match["status"] == "Fail", match["output"])
            for match in _ENTRY.finditer(log.read_text(encoding="utf-8", errors="replace"))]
