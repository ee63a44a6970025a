"""Reads the records that the executable writes, one for each process (see docs/results.md)."""

from __future__ import annotations

import json
import sys
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Iterable, Sequence

from cts.console import Refusal
from cts.results import fields, manifest, version1
from cts.results.fields import NUMBER, check_fields, check_size, check_version, is_texts
from cts.results.shards import WANTED, is_shard

FORMAT = "hip-atomics-cts-record"
VERSION = 2
VERDICTS = ("pass", "fail", "skip", "known", "fixed")

Json = fields.Json

_CASE_FIELDS: dict[str, type | tuple[type, ...]] = {
    **dict.fromkeys(("test", "case", "replay", "kind", "message", "known_issue", "part",
                     "known_issue_summary", "known_issue_draft", "function", "operation", "reason",
                     "explanation"), str),
    "parameters": dict, "rules": list, "draft": dict, "facts": dict,
    "seconds": NUMBER, "operations": NUMBER, "red": bool, "provisional": bool, "gpu": int,
    "toolchain": dict, "histogram": list,
    "timing": dict}
KNOWN_ISSUE_FIELDS = {"summary": str, "evidence": str}
_HISTOGRAM_FIELDS = {"outcome": str, "count": NUMBER, "control": NUMBER, "forbidden": bool}
# Values that many cases have in common, and that would otherwise be most of their memory.
_SHARED_TEXTS = frozenset(("test", "case", "verdict", "function", "operation", "kind", "message",
                           "reason", "known_issue", "known_issue_summary", "part"))
_shared_parameters: dict[tuple[tuple[str, str], ...], Json] = {}
_TIMING_FIELDS = dict.fromkeys(("median", "low", "high", "samples", "operations"), NUMBER)


@dataclass
class Record:
    path: Path
    start: Json | None = None
    device: Json | None = None
    cases: list[Json] = field(default_factory=list)
    known_issues: dict[str, Json] = field(default_factory=dict)
    manifest: manifest.Manifest | None = None  # of a process that was a run by itself
    finished: list[str] = field(default_factory=list)  # the tests that ran to their end
    exit_code: int | None = None  # None if the process did not reach its end
    cut_short: bool = True  # it was killed, or died with cases still to run
    bytes_read: int = 0
    line: int = 1  # in which those end

    @property
    def gpu(self) -> int | None:
        return (self.device or {}).get("index")


def is_red(case: Json) -> bool:
    return case["verdict"] == "fail" or bool(case.get("red"))


def read_case(case: Any, version: int) -> Json:
    """Checks a case, and brings it up to the current version. Raises ValueError.

    Cases share their `parameters`, which must therefore never be changed in place.
    """
    check_fields(case, _CASE_FIELDS, "a case", required=False)
    if case.get("verdict") not in VERDICTS or "test" not in case or "case" not in case:
        raise ValueError("a case needs a test, a name and one of the five verdicts")
    if not is_texts([*case.get("parameters", {}).values(), *case.get("rules", ())]):
        raise ValueError("the 'parameters' and 'rules' of a case must be texts")
    if not is_texts([*case.get("facts", {}).values()]):
        raise ValueError("the 'facts' of a case must be texts")
    if not all(isinstance(value, str) or is_texts(value)
               for value in case.get("draft", {}).values()):
        raise ValueError("each value in the 'draft' of a case must be a text or a list of texts")
    for row in case.get("histogram", ()):
        check_fields(row, _HISTOGRAM_FIELDS, "a histogram's row")
    if "timing" in case:
        check_fields(case["timing"], _TIMING_FIELDS, "a timing")
    if version == 1:
        version1.upgrade(case)
    if "parameters" in case:
        case["parameters"] = _shared_parameters.setdefault(tuple(case["parameters"].items()),
                                                           case["parameters"])
    return {sys.intern(key): sys.intern(value) if key in _SHARED_TEXTS else value
            for key, value in case.items()}


def _add_line(record: Record, line: object) -> None:
    if not isinstance(line, dict):
        raise ValueError("not a JSON object")
    kind = line.pop("type", None)
    if record.start is None:
        if kind != "start" or line.get("format") != FORMAT:
            raise ValueError("not a record of hip-atomics-cts")
        check_version(line.get("version"), VERSION, "the record")
        check_fields(line, {"toolchain": dict}, "the first line", required=False)
        if not is_shard(line.get("shard", "1/1")):
            raise ValueError(f"'shard' must be {WANTED}")
        if "manifest" in line:
            record.manifest = manifest.from_json(line.pop("manifest"))
        record.start = line
    elif kind == "device":
        check_fields(line, {"index": int}, "the device", required=False)
        record.device = line
    elif kind == "test":
        check_fields(line, {"test": str}, "a test's end")
        record.finished.append(line["test"])
    elif kind == "case":
        record.cases.append(read_case(line, record.start["version"]))
    elif kind == "known_issue":
        check_fields(line, {"id": str, **KNOWN_ISSUE_FIELDS}, "a known issue")
        record.known_issues[line.pop("id")] = line
    elif kind == "end":
        record.exit_code = line.get("exit_code")
        record.cut_short = record.exit_code is None or bool(line.get("cut_short"))


def read_on(record: Record, end: int = sys.maxsize, most_lines: int = sys.maxsize) -> Record:
    """Reads what it has not read yet, up to the byte `end`, at which a line has to end."""
    path = record.path
    check_size(path)
    with path.open("rb") as lines:
        lines.seek(record.bytes_read)
        while most_lines and (line := lines.readline(end - record.bytes_read)):
            most_lines -= 1
            text = line.decode(errors="replace").removeprefix("\ufeff")
            try:
                _add_line(record, json.loads(text))
            except json.JSONDecodeError as error:
                # A process that is killed can leave half of its last line.
                if text.endswith("\n") and text.strip():
                    raise Refusal(f"{path}:{record.line}: not JSON: {error.msg}") from None
            except (ValueError, RecursionError) as error:
                raise Refusal(f"{path}:{record.line}: {error}") from None
            record.bytes_read += len(line)
            record.line += text.endswith("\n")
    return record


def read_records(directory: Path, begun: Iterable[Record] = ()) -> list[Record]:
    """`begun` are those that were read in part while they were written."""
    by_name = {record.path.name: record for record in begun}
    return [read_on(by_name.get(path.name) or Record(path))
            for path in sorted(directory.glob("*.jsonl"))]


def no_verdict(test: str, message: str, replay: str) -> Json:
    return {"test": test, "case": "", "verdict": "fail", "kind": "no-verdict", "message": message,
            "replay": replay}


def write_verdicts(directory: Path, cases: Sequence[Json]) -> None:
    """A record of what a process could not say for itself. These verdicts are final."""
    if not cases:
        return
    lines = [{"type": "start", "format": FORMAT, "version": VERSION, "in_run": True},
             *({"type": "case", **{key: case[key] for key in case if key != "provisional"}}
               for case in cases), {"type": "end", "exit_code": 0}]
    with (directory / f"{time.time_ns()}-verdicts.jsonl").open("x", encoding="utf-8") as record:
        record.write("".join(json.dumps(line) + "\n" for line in lines))


def remove_records(directory: Path) -> None:
    """Removes records, whole or cut short, and nothing else."""
    for path in directory.glob("*.jsonl"):
        with path.open("rb") as record:
            first_line = record.readline()
        if not first_line or FORMAT.encode() in first_line:
            path.unlink()
