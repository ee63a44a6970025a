"""Runs after ctest's tests: judges the run that ctest_begin began, and prints its summary."""

from __future__ import annotations

import os
import shlex
from pathlib import Path

from cts.console import GREEN, Parser, say
from cts.ctest import ctest_log
from cts.results import gate
from cts.results.attempts import cases_of
from cts.results.fields import Json
from cts.results.manifest import read_manifest
from cts.results.outcomes import is_error, is_red
from cts.results.records import no_verdict, read_records, write_verdicts
from cts.results.run_directory import RunDirectory
from cts.run.listing import entry_name
from cts.run.tree import Tree, last_words

BEGUN_BY = "HIP_ATOMICS_CTS_BEGUN_BY"  # the ctest process, if it has taken a results directory


def keep_failures(tree: Tree, run: RunDirectory, log: Path) -> None:
    """Records what only ctest knows: a test failed, or did nothing, without saying so."""
    cases: dict[str, list[Json]] = {test.name: [] for test in tree.tests}
    for case in cases_of(read_records(run.records), read_manifest(run.records)):
        cases.get(entry_name(case["test"]), []).append(case)
    failures = []
    for entry in ctest_log.read_entries(log):
        own = cases.get(entry.name)
        if own is None or (own and not entry.failed):
            continue
        # Its process was killed and ctest was not, so this is no mere interruption.
        killed = [case for case in own if case.get("provisional")]
        failures += [{**case, **no_verdict(case["message"])} for case in killed]
        if not (killed or any(map(is_red, own)) or any(map(is_error, own))):
            failures.append({
                "test": entry.name, "case": "", **no_verdict(last_words(entry.output)),
                "replay": shlex.join(["ctest", "--test-dir", str(tree.path), "--output-on-failure",
                                      "-R", f"^{entry.name}$"])})
    write_verdicts(run.records, failures)


def main(arguments: list[str]) -> int:
    parser = Parser("lib/run.py ctest.ctest_end", __doc__)
    for name in ("tree", "results_dir"):
        parser.add_argument(name, type=Path)
    options = parser.parse_args(arguments)
    tree, run = Tree(options.tree), RunDirectory(options.results_dir)
    if os.environ.get(BEGUN_BY) != str(os.getppid()):
        return GREEN
    keep_failures(tree, run, ctest_log.log_of(os.getppid()))
    judged = run.finish(run.judge(finished=True))
    manifest = read_manifest(run.records)
    if manifest and not manifest.selection:
        say("\nNo test matches the filter, or the suite has not been built.")
    say("\n" + run.summary.read_text(encoding="utf-8").rstrip())
    return gate.exit_code(judged)
