"""Runs before and after ctest's tests, so that plain ctest yields results and a summary."""

from __future__ import annotations

import os
import re
from pathlib import Path

from cts import ctest_log, results, shards
from cts.console import GREEN, RED, Parser, Refusal, say
from cts.records import read_records
from cts.run_directory import RunDirectory


def _ctest_only_lists() -> bool:
    """ctest runs its hooks when it lists, too, and does not tell them."""
    arguments = Path(f"/proc/{os.getppid()}/cmdline").read_bytes().split(b"\0")
    return any(re.match(rb"-N$|--show-only|--print-labels", argument) for argument in arguments)


def _end(tree: Path, run: RunDirectory, entry_list: Path) -> int:
    listed = entry_list.read_text(encoding="utf-8") if entry_list.exists() else ""
    names = set(re.findall(r"^cts_add_test\(\[=\[(.*?)\]=\]", listed, re.MULTILINE))
    entries = ctest_log.read_entries(tree, run.began_ns())
    of_suite = [entry for entry in entries if entry.name in names]
    records = read_records(run.records)
    if entries and not of_suite and not records:
        run.withdraw()
        return GREEN
    merged = run.finish(records, results.unrecorded_failures(records, of_suite, tree))
    if not entries:
        say("\nNo test matches the filter, or the suite has not been built.")
    say("\n" + run.summary.read_text(encoding="utf-8").rstrip())
    return GREEN if merged["gate"] == "green" else RED


def main(arguments: list[str]) -> int:
    parser = Parser("lib/run.py ctest_hook", __doc__)
    parser.add_argument("moment", choices=("begin", "end"))
    for name in ("tree", "results_dir", "entry_list"):
        parser.add_argument(name, type=Path)
    options = parser.parse_args(arguments)
    if _ctest_only_lists():
        return GREEN
    run = RunDirectory(options.results_dir)
    if options.moment == "end":
        return _end(options.tree, run, options.entry_list)
    shard = os.environ.get("CTS_SHARD", "")
    if shard and not shards.is_shard(shard):
        raise Refusal(f"CTS_SHARD is '{shard}'; it must be {shards.WANTED}")
    run.begin(shard)
    return GREEN
