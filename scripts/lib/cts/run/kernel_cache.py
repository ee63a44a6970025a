"""Remembers what a compiler made of each kernel, with one command and one source."""

from __future__ import annotations

import fcntl
import json
import os
import re
import shutil
from contextlib import contextmanager
from pathlib import Path
from typing import Dict, Iterator, NamedTuple, Sequence

from cts.console import Refusal
from cts.run.crash_search import digest, run


class Entry(NamedTuple):
    state: str  # built, absent, crashed, rejected, or unusable for want of headers
    detail: str = "-"  # the symbol, or the compiler's complaint
    module: str = ""


Entries = Dict[int, Entry]


def _root() -> Path:
    if os.environ.get("CTS_TOOLS_DIR"):
        return Path(os.environ["CTS_TOOLS_DIR"], "kernels")
    caches = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    return Path(caches, "hip-atomics-cts", "kernels")


def _tools(command: Sequence[str]) -> list[tuple[str, int, int]]:
    """Rebuilding LLVM may change only a shared library, and the command may be a script."""
    jobs = run([*command, "-###", os.devnull]).stderr
    programs = {command[0], *re.findall(r'^ "(/[^"]+)"', jobs, re.MULTILINE)}
    libraries = re.findall(r"=> (/.*) \(0x", run(["ldd", *programs]).stdout)
    files = sorted({*programs, *libraries, *re.findall(r'"(/[^"]+\.bc)"', jobs)})
    return [(file, os.stat(file).st_size, os.stat(file).st_mtime_ns)
            for file in files if os.path.exists(file)]


class KernelCache:
    def __init__(self, command: Sequence[str], preprocessed: str) -> None:
        self.directory = _root().absolute() / digest(_tools(command), command, preprocessed)

    @contextmanager
    def lock(self) -> Iterator[None]:
        try:
            self.directory.mkdir(parents=True, exist_ok=True)
            file = (self.directory / "lock").open("w")
        except OSError as error:
            raise Refusal(f"cannot keep kernels in {_root()}: {error.strerror}. "
                          "Set CTS_TOOLS_DIR to a directory that can be written") from None
        with file:
            fcntl.flock(file, fcntl.LOCK_EX)
            yield

    def entries(self) -> Entries:
        return {int(key): Entry(*entry) for index in self.directory.glob("*.json")
                for key, entry in json.loads(index.read_text(encoding="utf-8")).items()
                if (self.directory / Entry(*entry).module).exists()}

    def keep(self, module: Path) -> str:
        shutil.copyfile(module, self.directory / module.name)
        return module.name

    def add(self, entries: Entries) -> None:
        """Last, and at once, so that a run which is killed leaves nothing half made."""
        partial = self.directory / digest(sorted(entries))
        partial.write_text(json.dumps(entries), encoding="utf-8")
        partial.replace(partial.with_suffix(".json"))
