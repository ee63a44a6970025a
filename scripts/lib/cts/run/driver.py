"""Gives each process of the executable a list of tests, and starts another if it dies."""

from __future__ import annotations

import json
import math
import os
import select
import shlex
import signal
import subprocess
import tempfile
import threading
import time
from collections import deque
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from dataclasses import dataclass
from typing import IO, Mapping, Sequence

from cts.console import ERROR, Refusal
from cts.progress import Progress
from cts.results import records
from cts.results.cases import Encoded
from cts.results.fields import Json
from cts.results.manifest import Manifest
from cts.results.outcomes import is_red
from cts.results.records import Record
from cts.results.run_directory import RunDirectory
from cts.run.listing import entry_name, exact_filter
from cts.run.remainder import Remainder
from cts.run.schedule import Stage, Worker
from cts.run.tree import last_words
from cts.tools import stop

_POLL_SECONDS = 0.02
_FRUITLESS_STARTS = 3
# The kernel driver needs some seconds to reset a GPU.
_TRIES_AFTER_A_DEATH = 4
_LONGEST_PAUSE_SECONDS = 10.0


@dataclass
class _Ended:
    record: Record
    status: int
    output: str  # the end of it
    seconds: float  # since its first case


class Driver:
    def __init__(self, command: Sequence[str], environment: Mapping[str, str], run: RunDirectory,
                 manifest: Manifest, log: IO[bytes]) -> None:
        self._command = command
        self._environment = environment
        self._run = run
        self._manifest = manifest
        self._log = log
        self._processes: list[subprocess.Popen[bytes]] = []
        self._records: list[Record] = []
        self._failed: set[str] = set()
        self._died_on: set[int | None] = set()  # the real GPUs on which a process has died
        self._stopping = threading.Event()
        self._starting = threading.Lock()

    def _start(self, work: Json, gpu: int | None) -> tuple[subprocess.Popen[bytes], Record]:
        index = {} if gpu is None else {"CTS_DEVICE_INDEX": str(gpu)}
        with self._starting, tempfile.TemporaryFile(dir=self._run.records) as request:
            if self._stopping.is_set():
                raise KeyboardInterrupt
            record = Record(records.new_path(self._run.records, str(len(self._records))))
            request.write(json.dumps({**work, "record": str(record.path)}).encode())
            request.seek(0)
            self._processes.append(subprocess.Popen(
                [*self._command, "--work"], env={**self._environment, **index}, stdin=request,
                stdout=subprocess.PIPE, stderr=subprocess.STDOUT, bufsize=0))
            self._records.append(record)
            return self._processes[-1], record

    def _catch_up(self, record: Record) -> None:
        """Reading and encoding the cases now leaves little to do at the end."""
        known = len(record.ended)
        for attempt in records.read_on(record).ended[known:] if record.path.exists() else ():
            attempt.about = Encoded(attempt.about)
            attempt.outcomes = [attempt.about]
            if is_red(attempt.about):
                self._failed.add(entry_name(attempt.about["test"]))

    def _run_process(self, work: Json, gpu: int | None) -> _Ended:
        process, record = self._start(work, gpu)
        assert process.stdout
        said: deque[bytes] = deque(maxlen=20)
        first_case = math.inf
        with process.stdout as output:
            while True:
                if select.select([output], [], [], _POLL_SECONDS)[0]:
                    said.append(output.read(1 << 16))
                    self._log.write(said[-1])
                    if not said[-1]:
                        break
                self._catch_up(record)
                if record.ended or record.running:
                    first_case = min(first_case, time.monotonic())
        status = process.wait()
        # Ctrl-C and batch systems signal every process, and this one may have been first.
        if self._stopping.wait(1 if -status in (signal.SIGINT, signal.SIGTERM) else 0):
            raise KeyboardInterrupt
        self._catch_up(record)
        return _Ended(record, status, b"".join(said).decode(errors="replace"),
                      max(time.monotonic() - first_case, _POLL_SECONDS))

    def _blame(self, test: str, message: str, gpu: int | None) -> None:
        index = [] if gpu is None else ["--device-index", str(gpu)]
        records.write_verdicts(self._run.records, [{
            "test": test, "case": "", **records.no_verdict(message),
            "replay": shlex.join([*self._command, *index, exact_filter(test)]),
            **({"gpu": gpu} if self._manifest.gpus else {})}])

    def _run_once_gpu_is_back(self, work: Json, gpu: int | None) -> _Ended:
        """With `needs_gpu`, a process ends at once with an error if the GPU does not work."""
        deadline = float(self._environment.get("CTS_DEADLINE") or 0) or math.inf
        for tries in range(1, _TRIES_AFTER_A_DEATH + 1):
            ended = self._run_process({**work, "needs_gpu": True}, gpu)
            if ended.record.device:
                return ended
            ended.record.path.unlink(missing_ok=True)
            if tries < _TRIES_AFTER_A_DEATH:
                self._stopping.wait(min(_LONGEST_PAUSE_SECONDS, deadline))
        ended.record.exit_code = ERROR
        ended.output = (f"the GPU did not come back after a crash or a hang\n"
                        f"{last_words(ended.output).splitlines()[-1]}")
        return ended

    def _run_list(self, remainder: Remainder, gpu: int | None, stops_at_death: bool) -> bool:
        """False if no further process can be expected to get anywhere on this GPU."""
        fruitless = 0
        while remainder.tests and (remainder.seconds is None or remainder.seconds > 0):
            work = remainder.work()
            run = self._run_once_gpu_is_back if gpu in self._died_on else self._run_process
            ended = run(work, gpu)
            record = ended.record
            if record.exit_code == ERROR or (not record.start and ended.status >= 0):
                if not self._manifest.gpus:
                    raise Refusal(last_words(ended.output))
                self._blame(work["tests"][0], last_words(ended.output), gpu)
                return False
            cause = f"signal {-ended.status}" if ended.status < 0 else f"exit code {ended.status}"
            message = f"the process ended with {cause}\n{last_words(ended.output, '')}".strip()
            if record.exit_code is None and record.running and not record.death:
                records.add_last_words(record, cause, message)
            elif not record.death and record.exit_code in (None, 0) and (
                    record.exit_code != ended.status):
                # Between cases, or on the way out, or a launcher has a complaint.
                finished = set(record.finished)
                test = next((test for test in work["tests"] if test not in finished),
                            work["tests"][-1])
                self._blame(test, message, gpu)
                remainder.drop(test)
            if record.cut_short and record.device and not record.device["simulated"]:
                self._died_on.add(gpu)
                if stops_at_death and record.death and record.death["verdict"] != "known":
                    return False
            fruitless = 0 if record.attempts or not record.cut_short else fruitless + 1
            if fruitless == _FRUITLESS_STARTS:
                return False
            remainder.go_on_after(record)
            if remainder.seconds is not None:
                remainder.seconds -= ended.seconds
        return True

    def _work(self, worker: Worker, stage: Stage) -> None:
        starts_with_quick = (stage.seconds is not None
                             and self._environment.get("CTS_LEVEL") != "quick")
        for tests in worker.lists:
            remainder = Remainder(tests, stage.seconds, starts_with_quick)
            if stage.only_compiles:
                ended = self._run_process({**remainder.work(), "only_compiles": True}, worker.gpu)
                if ended.record.exit_code == ERROR and not self._manifest.gpus:
                    raise Refusal(last_words(ended.output))
            elif not self._run_list(remainder, worker.gpu, stage.stops_at_death):
                return

    def _save_records(self) -> None:
        """A GPU that hangs can take the machine with it."""
        for path in (*self._run.records.iterdir(), self._run.records):
            descriptor = os.open(path, os.O_RDONLY)
            os.fsync(descriptor)
            os.close(descriptor)

    def _show(self, testing: Progress, compiling: Progress, seconds: float) -> None:
        manifest = self._manifest
        for done, total in (record.compiled for record in self._records if record.cut_short):
            if done < total:
                return compiling.show(done, total)
        if manifest.duration:
            done, total = int(seconds), math.ceil(manifest.duration)
        else:
            on_each = len(manifest.owed) - len(manifest.once)
            done = sum(len(record.finished) for record in self._records)
            total = on_each * max(len(manifest.gpus), 1) + len(manifest.once)
        last = "".join(self._records[-1].finished[-1:]) if self._records else ""
        testing.show(min(done, total), total, len(self._failed), last,
                     unit=" s" if manifest.duration else "")

    def run(self, stages: Sequence[Stage]) -> list[Record]:
        """Gives the processes' records, as far as it has read them."""
        testing, compiling = Progress("testing"), Progress("compiling kernels", announces=True)
        seconds = 0.0
        with ThreadPoolExecutor(max(len(stage.workers) for stage in stages)) as threads:
            try:
                for stage in stages:
                    if stage.stops_at_death:
                        self._save_records()
                    busy = {threads.submit(self._work, worker, stage) for worker in stage.workers}
                    while busy:
                        done, busy = wait(busy, 0.2, FIRST_EXCEPTION)
                        for worker in done:
                            worker.result()
                        seconds += 0.2 * any(record.running or record.ended
                                             for record in self._records)
                        self._show(testing, compiling, seconds)
            finally:
                with self._starting:
                    self._stopping.set()
                for process in self._processes:
                    stop(process)
                testing.close()
        return self._records
