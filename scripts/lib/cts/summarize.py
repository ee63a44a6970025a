"""Prints the summary of a run, and exits with its gate: 0 green, 1 red, 2 bad input.

PATH is a results file, a results directory, or a directory of records (CTS_RECORD_DIR).
Records, and those of a run that was killed, are merged into a results file first.
"""

from __future__ import annotations

from pathlib import Path

from cts import results, runs, summary
from cts.console import GREEN, RED, Parser, say
from cts.records import read_records
from cts.run_directory import RunDirectory


def _results_file(path: Path) -> Path:
    run = RunDirectory(path.parent if path.name == results.FILE_NAME else path)
    records = read_records(path)
    if records:
        results.write_results(results.merge(records, finished=True), run.results)
    elif run.unfinished():
        run.salvage()
    return run.results if path.is_dir() else path


def main(arguments: list[str]) -> int:
    parser = Parser("summarize", __doc__)
    parser.add_argument("path", metavar="PATH", type=Path)
    path = parser.parse_args(arguments).path
    merged = runs.load([path])
    say(summary.render(merged, _results_file(path)))
    return GREEN if merged["gate"] == "green" else RED
