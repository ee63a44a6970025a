"""A long-lived process of the executable. src/runner/serve.hpp describes the exchange."""

from __future__ import annotations

import json
import select
import subprocess
import sys
from collections import deque
from contextlib import suppress
from pathlib import Path
from typing import IO, Mapping, Sequence

from cts.results.records import Json, Record, read_on
from cts.results.results_file import Encoded

_READY = "hip-atomics-cts is ready: "
_LINES_AT_A_TIME = 30  # of a record: about a millisecond's work


class Worker:
    def __init__(self, command: Sequence[str], environment: Mapping[str, str],
                 log: IO[str]) -> None:
        self.process = subprocess.Popen(
            [*command, "--serve"], env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT, encoding="utf-8", errors="replace")
        self.state: Json = {}
        self.record: Record | None = None  # as far as it has been read
        self.said: deque[str] = deque(maxlen=20)
        self._log = log

    def ready(self) -> bool:
        """Waits until it asks for work. False if it ended instead."""
        for line in self.process.stdout or ():
            output, mark, state = line.partition(_READY)
            self._log.write(output)
            self.said.append(output)
            if mark:
                self.state = json.loads(state)
                self.record = self.record or Record(Path(self.state["record"]))
                return True
        self.process.wait()
        return False

    def ask(self, *fields: object) -> bool:
        self.said.clear()
        with suppress(BrokenPipeError):
            print(*fields, sep="\t", file=self.process.stdin, flush=True)
        # Its record is read while it is busy, and the rest left for when it next is.
        while self._is_behind() and not select.select([self.process.stdout], [], [], 0)[0]:
            self.catch_up(_LINES_AT_A_TIME)
        return self.ready()

    def _is_behind(self) -> bool:
        return self.record is not None and self.record.bytes_read < self.state["bytes"]

    def catch_up(self, most_lines: int = sys.maxsize) -> list[Json]:
        """Reads on in its record, and gives the new cases."""
        if not self.record:
            return []
        known = len(self.record.cases)
        cases = read_on(self.record, self.state["bytes"], most_lines).cases
        cases[known:] = map(Encoded, cases[known:])
        return cases[known:]

    def close(self) -> None:
        stdin, stdout = self.process.stdin, self.process.stdout
        if stdin and stdout and not stdout.closed:
            with suppress(BrokenPipeError):
                stdin.close()
            with stdout:
                self.catch_up()
                self.ready()
