"""Feeds tests to long-lived processes of the executable, and starts again after one that dies.

src/runner/serve.hpp describes the exchange.
"""

from __future__ import annotations

import json
import math
import shlex
import signal
import subprocess
import threading
import time
from collections import deque
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from typing import IO, Mapping, Sequence

from cts.console import NOTHING_TESTED, Refusal
from cts.listing import entry_name, exact_filter
from cts.manifest import Manifest
from cts.progress import Progress
from cts.records import Json, is_red, no_verdict, read_record, write_verdicts
from cts.run_directory import RunDirectory
from cts.schedule import Batch, Lane, Stage
from cts.tools import stop
from cts.tree import last_words

_READY = "hip-atomics-cts is ready: "
# A name is red by its first death, and each hang costs a whole deadline.
_DEATHS_FOR_A_NAME = 3


class _Worker:
    def __init__(self, command: Sequence[str], environment: Mapping[str, str],
                 log: IO[str]) -> None:
        self.process = subprocess.Popen(
            [*command, "--serve"], env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT, encoding="utf-8", errors="replace")
        self.state: Json = {}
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
                return True
        self.process.wait()
        return False

    def ask(self, *fields: object) -> bool:
        self.said.clear()
        with suppress(BrokenPipeError):
            print(*fields, sep="\t", file=self.process.stdin, flush=True)
        return self.ready()

    def close(self) -> None:
        stdin, stdout = self.process.stdin, self.process.stdout
        if stdin and stdout and not stdout.closed:
            with suppress(BrokenPipeError):
                stdin.close()
            with stdout:
                self.ready()


class Crew:
    def __init__(self, command: Sequence[str], environment: Mapping[str, str], run: RunDirectory,
                 manifest: Manifest, gpu_tests: Sequence[str]) -> None:
        self._command = command
        replaces_kernels = environment.get("CTS_COMPILER") or environment.get("CTS_COMPILER_FLAGS")
        self._compiles = gpu_tests if replaces_kernels else ()
        self._environment = {**environment, "CTS_RECORD_DIR": str(run.records)}
        self._run = run
        self._manifest = manifest
        self._workers: list[_Worker] = []
        self._stopping = threading.Event()
        self._starting = threading.Lock()
        self._done: list[str] = []  # the tests that have been run
        self._failed: set[str] = set()
        self._until = math.inf

    def _start(self, lane: Lane, log: IO[str]) -> _Worker:
        index = {} if lane.gpu is None else {"CTS_DEVICE_INDEX": str(lane.gpu)}
        with self._starting:
            if self._stopping.is_set():
                raise KeyboardInterrupt
            worker = _Worker(self._command, {**self._environment, **index}, log)
            self._workers.append(worker)
        if worker.ready() and self._compiles and not worker.ask(0, "rehearse", "", *self._compiles):
            raise Refusal(last_words("".join(worker.said)))
        return worker

    def _bury(self, worker: _Worker, lane: Lane, tests: Sequence[str]) -> Json:
        """Makes sure that a process's death is on record, and gives the case that it died in."""
        worker.close()
        code = worker.process.returncode
        # Ctrl-C and batch systems signal every process, and this one may have been first.
        if self._stopping.wait(1 if -code in (signal.SIGINT, signal.SIGTERM) else 0):
            raise KeyboardInterrupt
        message = last_words("".join(worker.said))
        if (code == NOTHING_TESTED or not worker.state) and not self._manifest.gpus:
            raise Refusal(message)
        record = read_record(Path(worker.state["record"])) if worker.state else None
        if record and record.exit_code == code == 0:
            raise Refusal("the executable got no tests; a launcher must pass standard input on")
        last = record.cases[-1] if record and record.cases else {}
        gpu = {"gpu": lane.gpu} if self._manifest.gpus else {}
        if last.get("provisional"):
            write_verdicts(self._run.records, [{**last, **gpu}])
        elif not (record and record.exit_code == code != NOTHING_TESTED):
            finished = record.finished[worker.state["finished"]:] if record else []
            test = next((test for test in tests if test not in finished), tests[-1])
            index = [] if lane.gpu is None else ["--device-index", str(lane.gpu)]
            last = no_verdict(test, message,
                              shlex.join([*self._command, *index, exact_filter(test)]))
            write_verdicts(self._run.records, [{**last, **gpu}])
        return last

    def _run_batch(self, worker: _Worker | None, batch: Batch, lane: Lane,
                   log: IO[str]) -> _Worker | None:
        """Gives the process that can take the next batch, if there is one."""
        tests, after, deaths = list(batch.tests), "", 0
        while tests and deaths < _DEATHS_FOR_A_NAME:
            worker = worker or self._start(lane, log)
            red = worker.state.get("red", 0)
            seconds = max(self._until - time.monotonic(), 0)
            if worker.state and worker.ask(batch.round, seconds, after, *tests):
                if worker.state["red"] > red:
                    self._failed.add(entry_name(tests[0]))
                return worker
            last = self._bury(worker, lane, tests)
            if not worker.state or worker.process.returncode == NOTHING_TESTED:
                raise _GpuLost
            worker = None
            if is_red(last):
                deaths += 1
                self._failed.add(entry_name(tests[0]))
            position = tests.index(last["test"]) if last.get("test") in tests else 0
            case = last.get("case", "")
            if case in ("", "*") or (position, case) == (0, after):  # it died between cases
                position, case = position + 1, ""
            tests, after = tests[position:], case
        return None

    def _work_through(self, lane: Lane, log: IO[str]) -> None:
        worker = None
        with suppress(_GpuLost):
            for batch in lane.batches:
                if time.monotonic() >= self._until:
                    break
                worker = self._run_batch(worker, batch, lane, log)
                self._done += batch.tests
                # After an error, HIP may fail every later call of that process.
                if worker and worker.state["hip_error"]:
                    self._dismiss(worker, lane)
                    worker = None
            if worker:
                self._dismiss(worker, lane)

    def _dismiss(self, worker: _Worker, lane: Lane) -> None:
        """A crash on the way out, or a launcher's complaint, fails the last test."""
        worker.close()
        if worker.process.returncode != 0:
            self._bury(worker, lane, [worker.state["test"]])

    def _show(self, progress: Progress, began: float) -> None:
        manifest = self._manifest
        if manifest.duration:
            done, total = int(time.monotonic() - began), math.ceil(manifest.duration)
        else:
            on_each = len(manifest.owed) - len(manifest.once)
            done, total = len(self._done), on_each * max(len(manifest.gpus), 1) + len(manifest.once)
        progress.show(min(done, total), total, len(self._failed), "".join(self._done[-1:]),
                      unit=" s" if manifest.duration else "")

    def work(self, stages: Sequence[Stage]) -> None:
        progress = Progress("testing")
        began = time.monotonic()
        weight_left = sum(stage.tests for stage in stages)
        with self._run.log.open("w", encoding="utf-8", buffering=1) as log, ThreadPoolExecutor(
                max(len(stage.lanes) for stage in stages)) as threads:
            try:
                for stage in stages:
                    if self._manifest.duration and stage.tests:
                        left = began + self._manifest.duration - time.monotonic()
                        self._until = time.monotonic() + left * stage.tests / weight_left
                        weight_left -= stage.tests
                    lanes = {threads.submit(self._work_through, lane, log) for lane in stage.lanes}
                    while lanes:
                        ended, lanes = wait(lanes, 0.2, FIRST_EXCEPTION)
                        for lane in ended:
                            lane.result()
                        self._show(progress, began)
            finally:
                with self._starting:
                    self._stopping.set()
                for worker in self._workers:
                    stop(worker.process)
                progress.close()


class _GpuLost(Exception):
    """One of all the GPUs cannot be used. That is its verdict, and the others go on."""
