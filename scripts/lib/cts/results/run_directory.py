"""The directory that holds one run's manifest, records, results, JUnit file and summary."""

from __future__ import annotations

import fcntl
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import IO, Sequence

from cts.console import Refusal
from cts.presentation import junit, summary
from cts.results import results_file
from cts.results.fields import Json
from cts.results.judge import judge
from cts.results.manifest import FILE_NAME, Manifest, read_manifest
from cts.results.records import Record, read_records, remove_records

# The lock of a ctest run outlasts it by a moment.
_LOCK_PATIENCE_SECONDS = 1


class RunDirectory:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.records = path / "records"
        self.results = path / results_file.FILE_NAME
        self.summary = path / "summary.txt"
        self.junit = path / "junit.xml"
        self.previous_results = path / "previous-results.json"
        self.interrupted_results = path / "interrupted-results.json"
        self.log = path / "tests.log"
        self._report = path / "report.html"
        # Exists from the start of a run until it has been seen through.
        self._marker = path / "running"

    def lock(self) -> IO[str]:
        """The directory is this run's until the file is closed, in every process that has it."""
        self.path.mkdir(parents=True, exist_ok=True)
        file = (self.path / ".lock").open("w")
        give_up = time.monotonic() + _LOCK_PATIENCE_SECONDS
        while time.monotonic() < give_up:
            try:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                return file
            except BlockingIOError:
                time.sleep(0.01)
        file.close()
        raise Refusal(f"another run is using {self.path}; give each a results directory of its own")

    def unfinished(self) -> bool:
        return self._marker.exists()

    def _withdraw(self) -> None:
        """Needs no room on the disk, so that the last run's verdict can never be left standing."""
        for path in (self._report, self.junit, self.summary):
            path.unlink(missing_ok=True)

    def void(self) -> None:
        """From here on, a run that is refused or killed reads as red, and not as the last one."""
        self._withdraw()
        if self.unfinished():
            with suppress(Refusal):  # a damaged record must not bar every later run
                if (interrupted := self.judge(finished=False))["cases"]:
                    results_file.write_results(interrupted, self.interrupted_results)
        elif self.results.exists():
            self.results.replace(self.previous_results)
        self._marker.touch()
        (self.records / FILE_NAME).unlink(missing_ok=True)
        self.log.unlink(missing_ok=True)
        remove_records(self.records)
        self.salvage()

    def void_last_run(self) -> None:
        """For a command that may yet be refused, and so must create nothing. A run that was
        interrupted is not green as it is, and may still be resumed."""
        if self.results.exists() or self.unfinished():
            with self.lock():
                if not self.unfinished():
                    self.void()

    def begin(self, manifest: Manifest) -> None:
        self.void()
        self.records.mkdir(exist_ok=True)
        manifest.write(self.records)

    def resume(self) -> None:
        """More records will join those that are there."""
        self._marker.touch()
        self.salvage()

    def judge(self, finished: bool, begun: Sequence[Record] = ()) -> Json:
        return judge(read_records(self.records, begun), read_manifest(self.records), finished)

    def salvage(self) -> Json:
        return self._write(self.judge(finished=False))

    def finish(self, judged: Json) -> Json:
        self._write(judged)
        self._marker.unlink()
        return judged

    def store(self, judged: Json) -> None:
        """Results that were put together elsewhere."""
        with self.lock():
            self.void()
            self.finish(judged)

    def _write(self, judged: Json) -> Json:
        self._withdraw()
        with ThreadPoolExecutor(1) as writer:  # the disk takes as long as the rendering
            written = writer.submit(results_file.write_results, judged, self.results)
            texts = {self.junit: junit.render(judged, summary.describe_devices(judged)),
                     self.summary: f"{summary.render(judged, self.results)}\n".encode()}
        written.result()
        partial = self.path / "text.partial"
        for path, text in texts.items():
            partial.write_bytes(text)
            partial.replace(path)
        return judged


def directory_of(path: Path) -> Path:
    """Commands take a run's results file for the run."""
    return path.parent if path.name == results_file.FILE_NAME else path


def output_for(path: Path, inputs: Sequence[Path]) -> RunDirectory:
    """Where results that are made of `inputs` will go. If that fails, no old ones stand there."""
    output = RunDirectory(path)
    if output.records.exists() or any(
            each.resolve() in (path.resolve(), output.results.resolve(),
                               output.previous_results.resolve()) for each in inputs):
        raise Refusal(f"{path} holds a run's records or is an input; choose another --output")
    output.void_last_run()
    return output
