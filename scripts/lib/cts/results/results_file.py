"""Writes and reads results.json (see docs/results.md)."""

from __future__ import annotations

import json
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Iterable, Iterator

from cts.console import Refusal
from cts.results import manifest
from cts.results.cases import KNOWN_ISSUE_FIELDS, Encoded, read_case, with_memory
from cts.results.fields import (NUMBER, Json, check_bugs, check_date_and_lists, check_fields,
                                check_size, check_version, check_witness)
from cts.results.gate import FORMAT, SETTINGS, VERSION, judge_parts
from cts.results.outcomes import VERDICTS
from cts.results.shards import WANTED, is_shard

FILE_NAME = "results.json"
_CASES_BEGIN, _CASES_END = '"cases": [', "]}"
_CASES_AT_ONCE = 4096  # few writes, since each gives up the GIL to the thread that renders
_FIELDS = {"gate": str, "complete": bool, "problems": list, "devices": list, "counts": dict,
           "cases": list, **dict.fromkeys(SETTINGS, object)}


def write_results(results: Json, path: Path) -> None:
    """One case a line, for grep and diff. A reader never sees half a file."""
    heading = json.dumps({key: value for key, value in results.items() if key != "cases"})
    cases = results["cases"]
    partial = path.with_suffix(".partial")
    with partial.open("w", encoding="utf-8") as file:
        file.write(f"{heading[:-1]}, {_CASES_BEGIN}\n")
        for start in range(0, len(cases), _CASES_AT_ONCE):
            file.write(",\n" * (start > 0) + ",\n".join(
                [case.line if isinstance(case, Encoded) else json.dumps(case)
                 for case in cases[start:start + _CASES_AT_ONCE]]))
        file.write(f"\n{_CASES_END}\n")
    partial.replace(path)


def _check(results: Json, cases: Iterable[object]) -> None:
    check_version(results.get("version"), VERSION, "the file")
    check_fields(results, _FIELDS, "the file")
    check_fields(results, {"shards": list, "parts": list, "known_issues": dict, "gpus": list,
                           "witnesses": dict}, "the file", required=False)
    check_bugs(results.get("bugs", {}))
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
    check_date_and_lists(results)
    for witness in results.get("witnesses", {}).values():
        check_witness(witness)
    results["cases"] = []
    stored: Counter[object] = Counter()
    for number, case in enumerate(cases, 1):
        try:
            stored[str(case.get("verdict")) if isinstance(case, dict) else None] += 1
            results["cases"].append(read_case(case, results["version"]))
        except ValueError as error:
            raise ValueError(f"case {number}: {error}") from None
    if any(results["counts"].get(verdict, 0) != stored[verdict] for verdict in VERDICTS):
        raise ValueError("'counts' does not match the cases; some were lost or changed")


def _upgraded(results: Json) -> Json:
    """Its cases already are."""
    if results["version"] == VERSION:
        return results
    cases = results["cases"]
    counts = Counter(case["verdict"] for case in cases)
    if "parts" in results:
        results["parts"] = judge_parts(results["parts"], cases, results["problems"])
    return {**results, "version": VERSION, "counts": {name: counts[name] for name in VERDICTS},
            "devices": [with_memory(device, cases) for device in results["devices"]]}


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
    return _upgraded(results)


def read_results(path: Path) -> Json:
    """A case at a time, in a fraction of the memory, unless a tool has laid the file out anew."""
    check_size(path)
    with path.open("rb") as lines, suppress(_OtherLayout):
        heading = lines.readline().strip()
        if heading.endswith(_CASES_BEGIN.encode()) and b'"counts"' in heading:
            return _checked(path, heading + _CASES_END.encode(), _cases_by_line(lines))
    return _checked(path, path.read_bytes())
