"""Puts results together, and writes and reads their file (see docs/results.md)."""

from __future__ import annotations

import json
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Iterable, Iterator, Sequence

from cts.console import Refusal
from cts.results import manifest
from cts.results.fields import NUMBER, check_fields, check_size, check_version
from cts.results.records import KNOWN_ISSUE_FIELDS, VERDICTS, Json, is_red, read_case
from cts.results.shards import WANTED, is_shard

FORMAT = "hip-atomics-cts-results"
VERSION = 2
FILE_NAME = "results.json"
NOTHING_RAN = ("no case ran", "every case was skipped")
MIXED = "some results are shards, and others whole runs"
_CASES_BEGIN, _CASES_END = '"cases": [', "]}"
_SETTINGS = ("suite_version", "level", "seed", "iterations", "toolchain")
_FIELDS = {"gate": str, "complete": bool, "problems": list, "devices": list, "counts": dict,
           "cases": list, **dict.fromkeys(_SETTINGS, object)}


def _distinct(values: Iterable[Json | None]) -> list[Json]:
    return list({json.dumps(value): value for value in values if value}.values())


def disagreements(runs: Sequence[Json]) -> list[str]:
    """`runs` are first lines of records, or results. One in which nothing started has no say."""
    def detail(key: str) -> str:
        toolchains = [run[key] for run in runs if run.get(key)] if key == "toolchain" else []
        names = [name for name in sorted({name for each in toolchains for name in each})
                 if any(each.get(name) != toolchains[0].get(name) for each in toolchains)]
        return f" ({', '.join(names)})" if names else ""
    return [f"the records are of different runs: they differ in {key}{detail(key)}"
            for key in _SETTINGS
            if len({json.dumps(run[key], sort_keys=True) for run in runs if run.get(key)}) > 1]


def _counts(cases: Iterable[Json]) -> dict[str, int]:
    counts = Counter(case["verdict"] for case in cases)
    return {verdict: counts[verdict] for verdict in VERDICTS}


def _judge_gpus(gpus: Sequence[Json], cases: Sequence[Json]) -> list[Json]:
    on_gpu: dict[object, list[Json]] = {}
    for case in cases if gpus else ():
        on_gpu.setdefault((case.get("part"), case.get("gpu")), []).append(case)
    judged = []
    for gpu in gpus:
        own = on_gpu.get((gpu.get("part"), gpu["index"]), [])
        counts = _counts(own)
        green = gpu["complete"] and counts["skip"] < len(own) and not any(map(is_red, own))
        judged.append({**gpu, "gate": "green" if green else "red", "counts": counts})
    return judged


def judge_parts(parts: Iterable[Json], cases: Sequence[Json],
                problems: Sequence[str]) -> list[Json]:
    """Each input of a merged run again, after its cases' verdicts have changed."""
    own: dict[object, list[Json]] = {}
    for case in cases:
        own.setdefault(case.get("part"), []).append(case)

    def again(part: Json) -> Json:
        its = own.get(part["name"], own.get(None, []))
        red = not part["complete"] or any(map(is_red, its)) or any(
            problem.startswith(f"{part['name']}: ") for problem in problems)
        return {**part, "gate": "red" if red else "green", "counts": _counts(its)}
    return list(map(again, parts))


def assemble(cases: list[Json], problems: list[str], complete: bool, about: Json) -> Json:
    """`problems` say why the gate is red, other than for a red case. `about` has the rest."""
    cases.sort(key=lambda case: str(case["test"]))
    counts = _counts(cases)
    gpus = _judge_gpus(about.get("gpus", ()), cases)
    if counts["skip"] == len(cases):
        problems = [*problems, NOTHING_RAN[bool(cases)]]
    else:
        problems = [*problems, *(f"GPU {gpu['index']} ran no case" for gpu in gpus
                                 if sum(gpu["counts"].values()) == gpu["counts"]["skip"])]
    if not complete and not problems:
        problems = ["the run did not finish"]
    return {
        "format": FORMAT,
        "version": VERSION,
        "gate": "red" if problems or any(map(is_red, cases)) else "green",
        "complete": complete,
        "problems": list(dict.fromkeys(problems)),
        **{key: about.get(key) for key in _SETTINGS},
        "devices": _distinct(about["devices"]),
        **({"gpus": gpus} if gpus else {}),
        **{key: about[key] for key in ("shards", "parts", "duration") if about.get(key)},
        "known_issues": about["known_issues"],
        "counts": counts,
        "operations": sum(case.get("operations", 0) for case in cases),
        "seconds": round(sum(case.get("seconds", 0) for case in cases), 3),
        **({"manifest": about["manifest"]} if about.get("manifest") else {}),
        "cases": cases,
    }


class Encoded(Json):
    """A case that has its line of the file ready, and so must never be changed in place."""

    __slots__ = ("line",)

    def __init__(self, case: Json) -> None:
        super().__init__(case)
        self.line = json.dumps(case)


def write_results(results: Json, path: Path) -> None:
    """One case a line, for grep and diff. A reader never sees half a file."""
    heading = json.dumps({key: value for key, value in results.items() if key != "cases"})
    partial = path.with_suffix(".partial")
    with partial.open("w", encoding="utf-8") as file:
        file.write(f"{heading[:-1]}, {_CASES_BEGIN}\n")
        file.writelines(
            ",\n" * (number > 0) + (case.line if isinstance(case, Encoded) else json.dumps(case))
            for number, case in enumerate(results["cases"]))
        file.write(f"\n{_CASES_END}\n")
    partial.replace(path)


def _check(results: Json, cases: Iterable[object]) -> None:
    check_version(results.get("version"), VERSION, "the file")
    check_fields(results, _FIELDS, "the file")
    check_fields(results, {"shards": list, "parts": list, "known_issues": dict, "gpus": list},
                 "the file", required=False)
    if "manifest" in results:
        manifest.from_json(results["manifest"])
    if "duration" in results:
        check_fields(results["duration"], dict.fromkeys(("seconds", "tests", "reached"), NUMBER),
                     "'duration'")
    for gpu in results.get("gpus", ()):
        check_fields(gpu, {"index": int, "complete": bool}, "a GPU")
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
    results["cases"] = []
    for number, case in enumerate(cases, 1):
        try:
            results["cases"].append(read_case(case, results["version"]))
        except ValueError as error:
            raise ValueError(f"case {number}: {error}") from None
    counted = Counter(case["verdict"] for case in results["cases"])
    if any(results["counts"].get(verdict) != counted[verdict] for verdict in VERDICTS):
        raise ValueError("'counts' does not fit the cases; some were lost or changed")


class _OtherLayout(Exception):
    pass


def _cases_by_line(lines: Iterator[bytes]) -> Iterator[object]:
    """Raises _OtherLayout unless they are just as write_results() puts them."""
    follows = True
    for line in map(bytes.strip, lines):
        if not follows:
            if line != _CASES_END.encode() or any(map(bytes.strip, lines)):
                break
            return
        follows = line.endswith(b",")
        try:
            yield json.loads(line.removesuffix(b","))
        except (ValueError, RecursionError):
            break
    raise _OtherLayout


def _checked(path: Path, text: bytes, cases: Iterator[object] | None = None) -> Json:
    try:
        results = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise Refusal(f"{path} is cut short or is not JSON: {error}") from None
    if not isinstance(results, dict) or results.get("format") != FORMAT:
        raise Refusal(f"{path} is not a results file of hip-atomics-cts")
    try:
        _check(results, results.get("cases", ()) if cases is None else cases)
    except ValueError as error:
        raise Refusal(f"{path}: {error}") from None
    return {**results, "version": VERSION}


def read_results(path: Path) -> Json:
    """A case at a time, in a fraction of the memory, unless a tool has laid the file out anew."""
    check_size(path)
    with path.open("rb") as lines, suppress(_OtherLayout):
        heading = lines.readline().strip()
        if heading.endswith(_CASES_BEGIN.encode()) and b'"counts"' in heading:
            return _checked(path, heading + _CASES_END.encode(), _cases_by_line(lines))
    return _checked(path, path.read_bytes())
