"""Joins the results of shards, or of runs on several machines, into one run.

If a shard is missing or a directory has no results, the summary says which, and
the merged run is red and incomplete.
"""

from __future__ import annotations

from pathlib import Path

from cts.console import Parser, say
from cts.results import gate, runs
from cts.results.run_directory import output_for


def main(arguments: list[str]) -> int:
    parser = Parser("merge", __doc__, gate.EXIT_HELP, "docs/gating.md")
    parser.add_argument("paths", metavar="PATH", type=Path, nargs="+", help=runs.PATH_HELP)
    parser.add_argument("-o", "--output", metavar="DIR", type=Path, required=True,
                        help="where to write results.json, junit.xml and summary.txt")
    options = parser.parse_intermixed_args(arguments)
    output = output_for(options.output, options.paths)
    merged = runs.load(options.paths)
    output.store(merged)
    say(output.summary.read_text(encoding="utf-8").rstrip())
    return gate.exit_code(merged)
