"""Prints the summary of a run, and exits with its gate: 0 green, 1 red, 2 bad input.

PATH is a results file, a results directory, or a directory of records (CTS_RECORD_DIR).
Records, and those of a run that was killed, are merged into a results file first.
"""

from __future__ import annotations

from pathlib import Path

from cts import results, summary
from cts.console import GREEN, RED, Parser, Refusal, say
from cts.records import read_records
from cts.run_directory import RunDirectory


def _results_file(path: Path) -> Path:
    if path.is_file():
        return path
    run = RunDirectory(path)
    records = read_records(path)
    if records:
        results.write_results(results.merge(records, finished=True), run.results)
    elif run.unfinished():
        run.salvage()
    elif not run.results.exists():
        raise Refusal(f"there are no results and no records at {path}")
    return run.results


def main(arguments: list[str]) -> int:
    parser = Parser("summarize", __doc__)
    parser.add_argument("path", metavar="PATH", type=Path)
    path = _results_file(parser.parse_args(arguments).path)
    merged = results.read_results(path)
    say(summary.render(merged, path))
    return GREEN if merged["gate"] == "green" else RED
