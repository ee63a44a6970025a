"""The directory that holds one run's records, results and summary."""

from __future__ import annotations

from pathlib import Path
from typing import Sequence

from cts import results, summary
from cts.records import Json, Record, read_records, remove_records


class RunDirectory:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.records = path / "records"
        self.results = path / results.FILE_NAME
        self.summary = path / "summary.txt"
        self.previous_results = path / "previous-results.json"
        # Exists from the start of a run until ctest has seen it through.
        self._marker = path / "running"

    def begin(self) -> None:
        """From here on, a run that is killed leaves incomplete results, not the last green ones."""
        self.records.mkdir(parents=True, exist_ok=True)
        if self.results.exists() and not self.unfinished():
            self.results.replace(self.previous_results)
        self._marker.touch()
        remove_records(self.records)
        self.salvage()

    def unfinished(self) -> bool:
        return self._marker.exists()

    def began_ns(self) -> int:
        return self._marker.stat().st_mtime_ns

    def finish(self, records: Sequence[Record], failures: Sequence[Json]) -> Json:
        merged = self._write(results.merge(records, True, failures))
        self._marker.unlink()
        return merged

    def withdraw(self) -> None:
        """The run turned out not to include the suite, so the previous results still stand."""
        self.results.unlink()
        self.summary.unlink()
        self._marker.unlink()
        if self.previous_results.exists():
            self._write(results.read_results(self.previous_results))

    def salvage(self) -> Json:
        """Merges what an unfinished run has recorded so far."""
        return self._write(results.merge(read_records(self.records), finished=False))

    def _write(self, merged: Json) -> Json:
        results.write_results(merged, self.results)
        self.summary.write_text(summary.render(merged, self.results) + "\n", encoding="utf-8")
        return merged
