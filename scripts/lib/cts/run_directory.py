"""The directory that holds one run's records, results, JUnit file and summary."""

from __future__ import annotations

from pathlib import Path
from typing import Sequence

from cts import junit, results, summary
from cts.records import Json, Record, read_records, remove_records


class RunDirectory:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.records = path / "records"
        self.results = path / results.FILE_NAME
        self.summary = path / "summary.txt"
        self.junit = path / "junit.xml"
        self.previous_results = path / "previous-results.json"
        # Exists from the start of a run until ctest has seen it through. Holds the shard, if any.
        self._marker = path / "running"

    def begin(self, shard: str = "") -> None:
        """From here on, a run that is killed leaves incomplete results, not the last green ones."""
        self.records.mkdir(parents=True, exist_ok=True)
        if self.results.exists() and not self.unfinished():
            self.results.replace(self.previous_results)
        self._marker.write_text("" if shard == "1/1" else shard)
        remove_records(self.records)
        self.salvage()

    def unfinished(self) -> bool:
        return self._marker.exists()

    def began_ns(self) -> int:
        return self._marker.stat().st_mtime_ns

    def finish(self, records: Sequence[Record], failures: Sequence[Json]) -> Json:
        merged = self.write(results.merge(records, True, failures, self._marker.read_text()))
        self._marker.unlink()
        return merged

    def withdraw(self) -> None:
        """The run turned out not to include the suite, so the previous results still stand."""
        for path in (self.results, self.junit, self.summary, self._marker):
            path.unlink()
        if self.previous_results.exists():
            self.write(results.read_results(self.previous_results))

    def so_far(self) -> Json:
        """Merges what an unfinished run has recorded."""
        return results.merge(read_records(self.records), False, shard=self._marker.read_text())

    def salvage(self) -> Json:
        return self.write(self.so_far())

    def write(self, merged: Json) -> Json:
        results.write_results(merged, self.results)
        self.junit.write_bytes(junit.render(merged, summary.describe_devices(merged)))
        self.summary.write_text(summary.render(merged, self.results) + "\n", encoding="utf-8")
        return merged
