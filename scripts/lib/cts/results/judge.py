"""Judges a run's records against its manifest. Every command gets its gate from here."""

from __future__ import annotations

from collections import Counter
from typing import Iterable, Sequence

from cts.console import plural
from cts.results import manifest as manifests, results_file as results
from cts.results.manifest import Manifest, some_tests
from cts.results.records import Json, Record, is_red

_SEVERITY = ("skip", "pass", "fixed", "known", "fail")


def _weight(case: Json) -> tuple[bool, bool, int]:
    """A provisional line is no verdict yet: any later one replaces it."""
    return not case.get("provisional"), is_red(case), _SEVERITY.index(case["verdict"])


def _worst_of_each(cases: Iterable[Json], by_gpu: bool) -> list[Json]:
    """A case that ran again keeps its worst verdict, since a race that showed once is real."""
    kept: dict[object, Json] = {}
    for case in cases:
        key = (case["test"], case["case"], by_gpu and case.get("gpu"),
               case["verdict"] == "fixed" and case.get("known_issue"))
        earlier = kept.get(key)
        if earlier:
            sums = {name: earlier.get(name, 0) + case.get(name, 0)
                    for name in ("operations", "seconds")}
            worst = case if _weight(case) > _weight(earlier) else earlier
            case = {**worst, **sums}
            if earlier.get("provisional"):
                del kept[key]  # or a case that was suspected would come out of its turn
        kept[key] = case
    return list(kept.values())


def cases_of(records: Sequence[Record], manifest: Manifest | None) -> list[Json]:
    by_gpu = bool(manifest and manifest.gpus)
    names_gpu = by_gpu or len({record.gpu for record in records if record.device}) > 1
    cases = [{**case, "gpu": record.gpu} if names_gpu and record.device else case
             for record in records for case in record.cases]
    return _worst_of_each(cases, by_gpu) if manifest else cases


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
        debts.append(f"{plural(cut_short, 'test')} ended before the last case")
    if any(record.start.get("in_run") for record in records if record.start):
        debts.append(f"the records have lost their {manifests.FILE_NAME}")
    return debts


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


def unmet_requirements(manifest: Manifest, cases: Sequence[Json]) -> list[str]:
    ran = {case["test"] for case in cases if case["verdict"] != "skip"}
    return [f"{results.NOTHING_RAN[0]} with the required tag [{tag}]"
            for tag, tests in manifest.required.items() if ran.isdisjoint(tests)]


def _gpus(records: Sequence[Record], manifest: Manifest, finished: bool) -> list[Json]:
    devices = {record.gpu: record.device for record in records if record.device}
    return [{**devices.get(gpu, {"index": gpu}),
             "complete": finished and not _debts(records, manifest, gpu)} for gpu in manifest.gpus]


def judge(records: Sequence[Record], manifest: Manifest | None, finished: bool) -> Json:
    """The results of one part, or of a whole run. runs.load() then looks for missing parts."""
    cases = cases_of(records, manifest)
    starts = [record.start for record in records if record.start]
    problems = results.disagreements(starts)
    if not any(map(is_red, cases)):
        problems += [f"the process that wrote {record.path.name} exited with {record.exit_code}"
                     for record in records if record.exit_code not in (None, 0, 4)]
    debts = [] if finished else ["the run did not finish"]
    extras: Json = {}
    if manifest:
        debts += _debts(records, manifest) or [
            debt for gpu in manifest.gpus for debt in _debts(records, manifest, gpu)]
        declared = [manifest]
        extras = {"shards": [manifest.shard] if manifest.shard else [],
                  "gpus": _gpus(records, manifest, finished)}
        if manifest.share is None:
            problems += unmet_requirements(manifest, cases)
        if manifest.duration:
            extras["duration"] = {"seconds": manifest.duration, "tests": len(manifest.owed),
                                  "reached": len({case["test"] for case in cases})}
    else:
        debts += _debts_without_manifest(records)
        declared = [record.manifest for record in records if record.manifest]
        extras = {"shards": _shards(records)}
        if len({"shard" in start for start in starts}) > 1:
            problems.append(results.MIXED)
    part, differences = manifests.join([each for each in declared if each.share is not None])
    return results.assemble(
        cases, debts + problems + differences, not debts,
        {**next((start for start in starts if start.get("toolchain")), {}), **extras,
         "devices": [record.device for record in records], "manifest": part and part.to_json(),
         "known_issues": {name: issue for record in records
                          for name, issue in record.known_issues.items()}})
