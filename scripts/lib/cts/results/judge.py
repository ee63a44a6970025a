"""Judges a run's records against its manifest. Every command gets its gate from here."""

from __future__ import annotations

from collections import Counter
from typing import Sequence

from cts.console import plural
from cts.results import gate, manifest as manifests
from cts.results.attempts import cases_of
from cts.results.cases import with_memory
from cts.results.fields import Json
from cts.results.manifest import Manifest, some_tests
from cts.results.outcomes import is_error, is_red
from cts.results.records import Record


def unfinished_tests(records: Sequence[Record], manifest: Manifest,
                     gpu: int | None = None) -> list[str]:
    """The owed tests that no process ran to their end, on this GPU or on any."""
    finished = {test for record in records if gpu in (None, record.gpu) for test in record.finished}
    once = set(manifest.once if gpu is not None else ())
    return [test for test in manifest.owed if test not in finished and test not in once]


def _debts(records: Sequence[Record], manifest: Manifest, gpu: int | None = None) -> list[str]:
    tests = [] if manifest.duration else unfinished_tests(records, manifest, gpu)
    where = "" if gpu is None else f" on GPU {gpu}"
    return [f"{some_tests(tests)} did not run to the end{where}"] if tests else []


def _debts_without_manifest(records: Sequence[Record]) -> list[str]:
    """The executable alone says in its record what it owes."""
    debts = [debt for record in records if record.manifest
             for debt in _debts([record], record.manifest)]
    cut_short = sum(record.cut_short for record in records)
    if cut_short:
        debts.append(f"{plural(cut_short, 'run')} of the executable ended before the last case")
    if any(record.start.get("in_run") for record in records if record.start):
        debts.append(f"{manifests.FILE_NAME} is missing, so the selected tests are unknown")
    return debts


def _shards(records: Sequence[Record]) -> list[str]:
    """A shard whose records hold a case twice has been run twice, and is listed twice."""
    runs: Counter[tuple[str, str, str]] = Counter()
    shards: dict[str, int] = {}
    for record in records:
        shard = (record.start or {}).get("shard")
        if shard:
            names = {(shard, *attempt.key) for attempt in record.attempts}
            runs.update(names)
            shards[shard] = max(shards.get(shard, 1), max(map(runs.__getitem__, names), default=1))
    return list(Counter(shards).elements())


def _gpus(records: Sequence[Record], manifest: Manifest, finished: bool) -> list[Json]:
    devices = {record.gpu: record.device for record in records if record.device}
    return [{**devices.get(gpu, {"index": gpu}),
             "complete": finished and not _debts(records, manifest, gpu)} for gpu in manifest.gpus]


def _failed_without_a_case(record: Record) -> bool:
    return record.exit_code not in (None, 0, 4) and not any(
        is_red(outcome) or is_error(outcome) for attempt in record.attempts
        for outcome in [*attempt.outcomes, *filter(None, [attempt.suspicion])])


def judge(records: Sequence[Record], manifest: Manifest | None, finished: bool) -> Json:
    """The results of one part, or of a whole run. runs.load() then looks for missing parts."""
    cases = cases_of(records, manifest)
    starts = [record.start for record in records if record.start]
    problems = gate.disagreements(starts)
    problems += [f"the process that wrote {record.path.name} exited with {record.exit_code}"
                 for record in records if _failed_without_a_case(record)]
    debts = [] if finished else ["the run did not finish"]
    extras: Json = {}
    if manifest:
        debts += _debts(records, manifest) or [
            debt for gpu in manifest.gpus for debt in _debts(records, manifest, gpu)]
        declared = [manifest]
        extras = {"shards": [manifest.shard] if manifest.shard else [],
                  "gpus": _gpus(records, manifest, finished)}
        if manifest.share is None:
            problems += gate.unmet_requests(manifest, cases)
        if manifest.duration:
            extras["duration"] = {"seconds": manifest.duration, "tests": len(manifest.owed),
                                  "reached": len({case["test"] for case in cases})}
    else:
        debts += _debts_without_manifest(records)
        declared = [record.manifest for record in records if record.manifest]
        extras = {"shards": _shards(records)}
        if len({"shard" in start for start in starts}) > 1:
            problems.append(gate.MIXED)
    part, differences = manifests.join([each for each in declared if each.share is not None])
    return gate.assemble(
        cases, debts + problems + differences, not debts,
        {**next((start for start in starts if start.get("toolchain")), {}), **extras,
         "date": min((start["date"] for start in starts if "date" in start), default=None),
         "hosts": sorted({start["host"] for start in starts if "host" in start}),
         "filters": [*(text for each in declared for text in each.filters),
                     *(text for start in starts for text in start.get("filters") or ())],
         "known_issue_files": gate.join_texts(starts, "known_issue_files"),
         "reproducers": gate.join_texts(starts, "reproducers"),
         "witnesses": {name: witness for record in records
                       for name, witness in record.witnesses.items()},
         "devices": [record.device and with_memory(record.device, cases) for record in records],
         "bugs": gate.join_bugs(record.bugs for record in records),
         "manifest": part and part.to_json(),
         "known_issues": {name: issue for record in records
                          for name, issue in record.known_issues.items()}})
