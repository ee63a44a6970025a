"""A long-lived process of the executable. src/runner/serve.hpp describes the exchange."""

from __future__ import annotations

import json
import subprocess
from collections import deque
from contextlib import suppress
from pathlib import Path
from typing import IO, Mapping, Sequence

from cts.records import Json, Record, read_on
from cts.results import Encoded

_READY = "hip-atomics-cts is ready: "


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
        self.catch_up()
        return self.ready()

    def catch_up(self) -> list[Json]:
        """Reads the new cases of its record. Done while it is busy, that delays nothing."""
        if not self.record:
            return []
        known = len(self.record.cases)
        cases = read_on(self.record, self.state["bytes"]).cases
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
