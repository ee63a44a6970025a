"""Merges the records of a run into its results, and decides the gate (see docs/results.md)."""

from __future__ import annotations

import json
import shlex
from collections import Counter
from pathlib import Path
from typing import Iterable, Sequence

from cts.console import Refusal, plural
from cts.ctest_log import Entry
from cts.fields import check_fields, check_size, check_version
from cts.listing import entry_name
from cts.records import KNOWN_ISSUE_FIELDS, VERDICTS, Json, Record, is_red, read_case
from cts.shards import WANTED, is_shard

FORMAT = "hip-atomics-cts-results"
VERSION = 2
FILE_NAME = "results.json"
NOTHING_RAN = ("no case ran", "every case was skipped")
MIXED = "some results are shards, and others whole runs"
_SETTINGS = ("suite_version", "level", "seed", "iterations", "toolchain")
_ROUTINE_LINES = ("hip-atomics-cts ", "gate: ")
_FIELDS = {"gate": str, "complete": bool, "problems": list, "devices": list, "counts": dict,
           "cases": list, **dict.fromkeys(_SETTINGS, object)}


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


def disagreements(runs: Sequence[Json]) -> list[str]:
    """`runs` are first lines of records, or results. One in which nothing started has no say."""
    return [f"the records are of different runs: they differ in {key}" for key in _SETTINGS
            if len({json.dumps(run[key], sort_keys=True) for run in runs if run.get(key)}) > 1]


def _problems(records: Sequence[Record], cases: Sequence[Json], finished: bool) -> list[str]:
    problems = []
    if not finished:
        problems.append("the run did not finish")
    cut_short = sum(record.cut_short for record in records)
    if cut_short:
        problems.append(f"{plural(cut_short, 'test')} ended before the last case")
    if not any(map(is_red, cases)):
        problems += [f"the process that wrote {record.path.name} exited with {record.exit_code}"
                     for record in records if record.exit_code not in (None, 0, 4)]
    if len({"shard" in record.start for record in records if record.start}) > 1:
        problems.append(MIXED)
    return problems + disagreements([record.start for record in records if record.start])


def assemble(cases: list[Json], problems: list[str], complete: bool, settings: Json,
             devices: Iterable[Json | None], shards: Sequence[str],
             known_issues: Iterable[Json]) -> Json:
    """`problems` say why the gate is red, other than for a red case."""
    cases.sort(key=lambda case: str(case["test"]))
    counts = Counter(case["verdict"] for case in cases)
    if counts["skip"] == len(cases):
        problems = [*problems, NOTHING_RAN[bool(cases)]]
    if not complete and not problems:
        problems = ["the run did not finish"]
    return {
        "format": FORMAT,
        "version": VERSION,
        "gate": "red" if problems or any(map(is_red, cases)) else "green",
        "complete": complete,
        "problems": list(dict.fromkeys(problems)),
        **{key: settings.get(key) for key in _SETTINGS},
        "devices": _distinct(devices),
        **({"shards": list(shards)} if shards else {}),
        "known_issues": {name: issue for issues in known_issues for name, issue in issues.items()},
        "counts": {verdict: counts[verdict] for verdict in VERDICTS},
        "operations": sum(case.get("operations", 0) for case in cases),
        "seconds": round(sum(case.get("seconds", 0) for case in cases), 3),
        "cases": cases,
    }


def _shards(records: Sequence[Record]) -> list[str]:
    """A shard whose records hold a case twice has been run twice, and is listed twice."""
    runs: Counter[tuple[str, str, str]] = Counter()
    shards: dict[str, int] = {}
    for record in records:
        shard = (record.start or {}).get("shard")
        if shard:
            names = {(shard, case["test"], case["case"]) for case in record.cases}
            runs.update(names)
            shards[shard] = max(shards.get(shard, 1), max(map(runs.__getitem__, names), default=1))
    return list(Counter(shards).elements())


def merge(records: Sequence[Record], finished: bool, failures: Sequence[Json] = (),
          shard: str = "") -> Json:
    """`shard` is the one that ctest was asked for, which may have had no test to record it."""
    several_gpus = len({record.device.get("index") for record in records if record.device}) > 1
    cases = [{**case, "gpu": record.device.get("index")} if several_gpus and record.device else case
             for record in records for case in record.cases] + list(failures)
    return assemble(cases, _problems(records, cases, finished),
                    finished and not any(record.cut_short for record in records),
                    next((record.start for record in records if record.start), {}),
                    (record.device for record in records), [shard] if shard else _shards(records),
                    (record.known_issues for record in records))


def write_results(results: Json, path: Path) -> None:
    """One case a line, for grep and diff. A reader never sees half a file."""
    heading = json.dumps({key: value for key, value in results.items() if key != "cases"})
    cases = ",\n".join(json.dumps(case) for case in results["cases"])
    partial = path.with_suffix(".partial")
    partial.write_text(f'{heading[:-1]}, "cases": [\n{cases}\n]}}\n', encoding="utf-8")
    partial.replace(path)


def _check(results: Json) -> None:
    check_version(results.get("version"), VERSION, "the file")
    check_fields(results, _FIELDS, "the file")
    check_fields(results, {"shards": list, "parts": list, "known_issues": dict}, "the file",
                 required=False)
    for issue in results.setdefault("known_issues", {}).values():
        check_fields(issue, KNOWN_ISSUE_FIELDS, "a known issue")
    check_fields(results["toolchain"] or {}, {}, "'toolchain'")
    for device in results["devices"]:
        check_fields(device, {}, "a device")
    for part in results.get("parts", ()):
        check_fields(part, {"name": str, "gate": str, "complete": bool, "counts": dict}, "a part")
    if not all(isinstance(problem, str) for problem in results["problems"]):
        raise ValueError("'problems' must be a list of texts")
    if not all(map(is_shard, results.get("shards", ()))):
        raise ValueError(f"each of 'shards' must be {WANTED}")
    for number, case in enumerate(results["cases"], 1):
        try:
            read_case(case, results["version"])
        except ValueError as error:
            raise ValueError(f"case {number}: {error}") from None
    counted = Counter(case["verdict"] for case in results["cases"])
    if any(results["counts"].get(verdict) != counted[verdict] for verdict in VERDICTS):
        raise ValueError("'counts' does not fit the cases; some were lost or changed")


def read_results(path: Path) -> Json:
    check_size(path)
    try:
        results = json.loads(path.read_bytes())
    except (ValueError, RecursionError) as error:
        raise Refusal(f"{path} is cut short or is not JSON: {error}") from None
    if not isinstance(results, dict) or results.get("format") != FORMAT:
        raise Refusal(f"{path} is not a results file of hip-atomics-cts")
    try:
        _check(results)
    except ValueError as error:
        raise Refusal(f"{path}: {error}") from None
    return {**results, "version": VERSION}
