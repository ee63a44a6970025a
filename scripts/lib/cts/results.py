"""Merges the records of a run into its results, and decides the gate (see docs/results.md)."""

from __future__ import annotations

import json
import shlex
from collections import Counter
from pathlib import Path
from typing import Iterable, Sequence

from cts.console import Refusal, plural
from cts.ctest_log import Entry
from cts.listing import entry_name
from cts.records import VERDICTS, Json, Record, is_red

FORMAT = "hip-atomics-cts-results"
VERSION = 1
FILE_NAME = "results.json"
_SETTINGS = ("suite_version", "level", "seed", "iterations", "toolchain")
_ROUTINE_LINES = ("hip-atomics-cts ", "gate: ")


def unrecorded_failures(records: Sequence[Record], entries: Iterable[Entry],
                        tree: Path) -> list[Json]:
    """A failing case for each ctest entry that failed, or did nothing, without saying so."""
    cases = [case for record in records for case in record.cases]
    recorded = {entry_name(case["test"]) for case in cases}
    red = {entry_name(case["test"]) for case in cases if is_red(case)}
    failures = []
    for entry in entries:
        if entry.name in red or (entry.name in recorded and not entry.failed):
            continue
        said = [line for line in entry.output.splitlines()
                if line.strip() and not line.startswith(_ROUTINE_LINES)][-3:]
        replay = ["ctest", "--test-dir", str(tree), "--output-on-failure", "-R", f"^{entry.name}$"]
        failures.append({
            "test": entry.name, "case": "", "verdict": "fail", "kind": "no-verdict",
            "message": "\n".join(said) or "the process ended without a verdict or a message",
            "replay": shlex.join(replay)})
    return failures


def _distinct(values: Iterable[Json | None]) -> list[Json]:
    return list({json.dumps(value): value for value in values if value}.values())


def _problems(records: Sequence[Record], cases: Sequence[Json], finished: bool) -> list[str]:
    """Why the gate is red, other than for a red case."""
    problems = []
    if not finished:
        problems.append("the run did not finish")
    cut_short = sum(record.exit_code is None for record in records)
    if cut_short:
        problems.append(f"{plural(cut_short, 'test')} ended before the last case")
    if all(case["verdict"] == "skip" for case in cases):
        problems.append("every case was skipped" if cases else "no case ran")
    if not any(map(is_red, cases)):
        problems += [f"the process that wrote {record.path.name} exited with {record.exit_code}"
                     for record in records if record.exit_code not in (None, 0, 4)]
    starts = [record.start for record in records if record.start]
    problems += [f"the records are of different runs: they differ in {key}" for key in _SETTINGS
                 if any(start.get(key) != starts[0].get(key) for start in starts)]
    return problems


def merge(records: Sequence[Record], finished: bool, failures: Sequence[Json] = ()) -> Json:
    cases = [case for record in records for case in record.cases] + list(failures)
    cases.sort(key=lambda case: str(case["test"]))
    counts = Counter(case["verdict"] for case in cases)
    problems = _problems(records, cases, finished)
    start: Json = next((record.start for record in records if record.start), {})
    return {
        "format": FORMAT,
        "version": VERSION,
        "gate": "red" if problems or any(map(is_red, cases)) else "green",
        "complete": finished and all(record.exit_code is not None for record in records),
        "problems": problems,
        **{key: start.get(key) for key in _SETTINGS},
        "devices": _distinct(record.device for record in records),
        "counts": {verdict: counts[verdict] for verdict in VERDICTS},
        "operations": sum(case.get("operations", 0) for case in cases),
        "seconds": round(sum(case.get("seconds", 0) for case in cases), 3),
        "cases": cases,
    }


def write_results(results: Json, path: Path) -> None:
    """One case a line, for grep and diff. A reader never sees half a file."""
    heading = json.dumps({key: value for key, value in results.items() if key != "cases"})
    cases = ",\n".join(json.dumps(case) for case in results["cases"])
    partial = path.with_suffix(".partial")
    partial.write_text(f'{heading[:-1]}, "cases": [\n{cases}\n]}}\n', encoding="utf-8")
    partial.replace(path)


def read_results(path: Path) -> Json:
    try:
        results = json.loads(path.read_text(encoding="utf-8-sig"))
    except ValueError as error:
        raise Refusal(f"{path} is cut short or is not JSON: {error}") from None
    if not isinstance(results, dict) or results.get("format") != FORMAT:
        raise Refusal(f"{path} is not a results file of hip-atomics-cts")
    if results.get("version") != VERSION:
        raise Refusal(f"{path} has version {results.get('version')}, "
                      f"and this release reads version {VERSION}")
    missing = merge([], finished=False).keys() - results.keys()
    if missing:
        raise Refusal(f"{path} lacks {', '.join(sorted(missing))}")
    return results
