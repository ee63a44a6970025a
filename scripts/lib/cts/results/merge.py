"""Joins the results of shards, or of the whole suite on several machines, into one run.

Each PATH is a results file, a results directory or a directory of records. A missing shard, and a
directory without results, is named and makes the run red and incomplete.
"""

from __future__ import annotations

from pathlib import Path

from cts.console import Parser, say
from cts.results import gate, runs
from cts.results.run_directory import output_for


def main(arguments: list[str]) -> int:
    parser = Parser("merge", __doc__, "Exit code: 0 green, 1 red, 2 error or bad input.")
    parser.add_argument("paths", metavar="PATH", type=Path, nargs="+")
    parser.add_argument("-o", "--output", metavar="DIR", type=Path, required=True,
                        help="where results.json, junit.xml and summary.txt go")
    options = parser.parse_intermixed_args(arguments)
    output = output_for(options.output, options.paths)
    merged = runs.load(options.paths)
    output.store(merged)
    say(output.summary.read_text(encoding="utf-8").rstrip())
    return gate.exit_code(merged)
