"""Feeds tests to long-lived processes of the executable, and starts again after one that dies."""

from __future__ import annotations

import itertools
import math
import shlex
import signal
import threading
import time
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from contextlib import suppress
from typing import IO, Iterable, Mapping, Sequence

from cts.console import NOTHING_TESTED, Refusal
from cts.progress import Progress
from cts.results.manifest import Manifest
from cts.results.records import Json, Record, is_red, no_verdict, read_on, write_verdicts
from cts.results.run_directory import RunDirectory
from cts.run.listing import entry_name, exact_filter
from cts.run.schedule import Batch, Lane, Stage, in_groups, only
from cts.run.tree import last_words
from cts.run.worker import Worker
from cts.tools import stop

# A name is red by its first death, and each hang costs a whole deadline.
_DEATHS_FOR_A_NAME = 3
_NOT_AGAIN = ("This case was one of several that ran at once when that happened. "
              "One at a time, it did not happen again.")


def _tests_of(batches: Iterable[Batch]) -> list[str]:
    return [test for batch in batches for test in batch.tests]


class Crew:
    def __init__(self, command: Sequence[str], environment: Mapping[str, str], run: RunDirectory,
                 manifest: Manifest, gpu_tests: Sequence[str]) -> None:
        self._command = command
        replaces_kernels = environment.get("CTS_COMPILER") or environment.get("CTS_COMPILER_FLAGS")
        self._gpu_tests = set(gpu_tests)
        self._compiles = gpu_tests if replaces_kernels else ()
        self._environment = {**environment, "CTS_RECORD_DIR": str(run.records)}
        self._run = run
        self._manifest = manifest
        self._workers: list[Worker] = []
        self._stopping = threading.Event()
        self._starting = threading.Lock()
        self._done: list[str] = []  # the tests that have been run
        self._failed: set[str] = set()
        self._until = math.inf
        self._troubled: set[str] = set()  # tests in which a process died, or the runtime failed

    def _start(self, lane: Lane, log: IO[str]) -> Worker:
        index = {} if lane.gpu is None else {"CTS_DEVICE_INDEX": str(lane.gpu)}
        with self._starting:
            if self._stopping.is_set():
                raise KeyboardInterrupt
            worker = Worker(self._command, {**self._environment, **index}, log)
            self._workers.append(worker)
        if worker.ready() and self._compiles and not worker.ask(0, "rehearse", "", *self._compiles):
            raise Refusal(last_words("".join(worker.said)))
        return worker

    def _await_end(self, worker: Worker) -> int:
        worker.close()
        code: int = worker.process.returncode
        # Ctrl-C and batch systems signal every process, and this one may have been first.
        if self._stopping.wait(1 if -code in (signal.SIGINT, signal.SIGTERM) else 0):
            raise KeyboardInterrupt
        return code

    def _bury(self, worker: Worker, lane: Lane, tests: Sequence[str]) -> Json:
        """Makes sure that a process's death is on record, and gives the case that it died in."""
        code = self._await_end(worker)
        self._troubled.update(tests)
        message = last_words("".join(worker.said))
        if (code == NOTHING_TESTED or not worker.state) and not self._manifest.gpus:
            raise Refusal(message)
        record = worker.record and read_on(worker.record)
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

    def _run_batch(self, worker: Worker | None, batch: Batch, lane: Lane,
                   log: IO[str]) -> Worker | None:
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

    def _run_in_turn(self, worker: Worker | None, batches: Iterable[Batch], lane: Lane,
                     log: IO[str]) -> Worker | None:
        for batch in batches:
            if time.monotonic() >= self._until:
                break
            worker = self._run_batch(worker, batch, lane, log)
            self._done += batch.tests
            # After an error, HIP may fail every later call of that process.
            if worker and worker.state["hip_error"]:
                self._troubled.update(batch.tests)
                self._dismiss(worker, lane)
                worker = None
        return worker

    def _find_culprit(self, dead: Worker, running: Sequence[Batch], lane: Lane,
                      log: IO[str]) -> Worker | None:
        """Repeats what a process was running ahead when it died, one case at a time."""
        self._await_end(dead)
        record = read_on(dead.record) if dead.record else Record(self._run.records)
        named = [case for case in record.cases if case.get("provisional")]
        unfinished = set(_tests_of(running)) - set(record.finished)
        worker = self._run_in_turn(None, only(unfinished, running), lane, log)
        # The culprit mostly shows. If not, the death still counts.
        if self._troubled.isdisjoint([case["test"] for case in named] or unfinished):
            suspects = named or [no_verdict(running[0].tests[0], last_words("".join(dead.said)),
                                            shlex.join(self._command))]
            gpu = {"gpu": lane.gpu} if self._manifest.gpus else {}
            write_verdicts(self._run.records, [
                {**case, **gpu, "message": f"{case['message']}\n{_NOT_AGAIN}"}
                for case in suspects])
        return worker

    def _run_ahead(self, worker: Worker | None, phase: int, batches: Iterable[Batch], lane: Lane,
                   log: IO[str]) -> tuple[Worker | None, list[Batch]]:
        """Also gives the tests that have to wait for a later phase."""
        earlier: list[Batch] = []
        left: list[Batch] = []
        group: list[Batch]
        groups = in_groups(batches)
        while (group := next(groups, [])) or earlier:
            worker = worker or self._start(lane, log)
            red = worker.state.get("red", 0)
            if not worker.ask(phase, "ahead", "", *_tests_of(group)):
                worker, earlier = self._find_culprit(worker, earlier + group, lane, log), []
                continue
            left += only(set(worker.state["left"]), earlier)
            self._done += set(_tests_of(earlier)).difference(worker.state["left"])
            if worker.state["red"] > red:
                self._failed.update(entry_name(case["test"])
                                    for case in filter(is_red, worker.catch_up()))
            earlier = group
        return worker, left

    def _run_in_phases(self, worker: Worker | None, phases: int, batches: Iterable[Batch],
                       lane: Lane, log: IO[str]) -> Worker | None:
        for phase in range(phases):
            worker, batches = self._run_ahead(worker, phase, batches, lane, log)
        return self._run_in_turn(worker, batches, lane, log)

    def _work_through(self, lane: Lane, log: IO[str]) -> None:
        worker = None
        with suppress(_GpuLost):
            if self._manifest.duration:
                worker = self._run_in_turn(None, lane.batches, lane, log)
            else:
                for uses_gpu, batches in itertools.groupby(
                        lane.batches, lambda batch: batch.tests[0] in self._gpu_tests):
                    worker = worker or self._start(lane, log)
                    phases = worker.state.get("phases", 0) if uses_gpu else 0
                    worker = self._run_in_phases(worker, phases, batches, lane, log)
            if worker:
                self._dismiss(worker, lane)

    def _dismiss(self, worker: Worker, lane: Lane) -> None:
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

    def work(self, stages: Sequence[Stage]) -> list[Record]:
        """Gives the processes' records, as far as it has read them."""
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
        return [worker.record for worker in self._workers if worker.record]


class _GpuLost(Exception):
    """One of all the GPUs cannot be used. That is its verdict, and the others go on."""
