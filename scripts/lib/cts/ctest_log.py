"""What ctest saw of the run that it has just finished."""

from __future__ import annotations

import re
from dataclasses import dataclass
from pathlib import Path

_ENTRY = re.compile(
    r"^\d+/\d+ Testing: (?P<name>[^\n]*)\n.*?^Output:\n-+\n(?P<output>.*?)<end of output>\n",
    re.MULTILINE | re.DOTALL)


@dataclass(frozen=True)
class Entry:
    name: str
    failed: bool
    output: str


def _read_newest(directory: Path, pattern: str, since_ns: int) -> str:
    logs = sorted((path.stat().st_mtime_ns, path) for path in directory.glob(pattern))
    if not logs or logs[-1][0] < since_ns:
        return ""
    return logs[-1][1].read_text(encoding="utf-8", errors="replace")


def read_entries(tree: Path, since_ns: int) -> list[Entry]:
    """ctest leaves old logs in place, and names the current one *.tmp until it exits."""
    directory = tree / "Testing" / "Temporary"
    failures = _read_newest(directory, "LastTestsFailed*.log", since_ns)
    failed = {line.partition(":")[2] for line in failures.splitlines()}
    log = _read_newest(directory, "LastTest[._]*", since_ns)
    outputs = dict.fromkeys(failed, "")
    outputs.update((match["name"], match["output"]) for match in _ENTRY.finditer(log))
    return [Entry(name, name in failed, output) for name, output in outputs.items()]
