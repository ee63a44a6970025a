"""Prints the summary of a stored run, and can apply other known issues to it.

Given a directory of records, or a run that was killed, it also writes a
results.json there, if the directory is writable.
"""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

from cts.console import Parser, Refusal, say
from cts.presentation import summary
from cts.results import gate, results_file, runs
from cts.results.fields import Json
from cts.results.rejudge import rejudge
from cts.results.run_directory import RunDirectory, directory_of, output_for
from cts.run.tree import Tree, add_tree_option


def _results_file(path: Path, judged: Json) -> Path:
    run = RunDirectory(directory_of(path))
    # The directory may be read-only, or its run still going.
    with suppress(OSError, Refusal):
        if run.unfinished():
            with run.lock():
                if run.unfinished():
                    run.salvage()
        elif any(path.glob("*.jsonl")):
            results_file.write_results(judged, run.results)
    return run.results if path.is_dir() and run.results.exists() else path


def main(arguments: list[str]) -> int:
    parser = Parser("summarize", __doc__, gate.EXIT_HELP,
                    "docs/running.md, and docs/failures.md for --known-issues")
    parser.add_argument("path", metavar="PATH", type=Path, help=runs.PATH_HELP)
    parser.add_argument("--known-issues", metavar="FILE|none", action="append",
                        help="waive the failures that FILE lists, without running anything; none "
                        "drops the run's waivers and the built-in ones; the verdicts stored in "
                        "PATH do not change; repeatable")
    add_tree_option(parser, "whose executable --known-issues uses")
    parser.add_argument("-o", "--output", metavar="DIR", type=Path,
                        help="also write results.json, junit.xml and summary.txt to DIR")
    options = parser.parse_args(arguments)
    output = options.output and output_for(options.output, [options.path])
    judged = runs.load([options.path])
    file = _results_file(options.path, judged)
    if options.known_issues:
        judged = rejudge(judged, options.known_issues, Tree(options.tree).executable)
    if output:
        output.store(judged)
    say(summary.render(judged, output.results if output else file))
    return gate.exit_code(judged)
