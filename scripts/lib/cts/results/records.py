"""Reads the records that the executable writes, one for each process (see docs/results.md)."""

from __future__ import annotations

import json
import sys
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Iterable, Sequence

from cts.console import Refusal
from cts.results import manifest
from cts.results.cases import KNOWN_ISSUE_FIELDS, read_case
from cts.results.fields import (Json, check_bugs, check_date_and_lists, check_fields, check_size,
                                check_version, check_witness, is_texts)
from cts.results.outcomes import combine
from cts.results.shards import WANTED, is_shard

FORMAT = "hip-atomics-cts-record"
VERSION = 3
NO_VERDICT = "no-verdict"


@dataclass
class Attempt:
    """What one process made of one case."""

    about: Json  # the case, without a verdict
    outcomes: list[Json] = field(default_factory=list)  # combined into one when it ends
    position: int = sys.maxsize  # among its test's cases
    round: int = 0
    first_iteration: int = 0
    suspicion: Json | None = None  # the process died while this and other cases were running

    @property
    def key(self) -> tuple[str, str]:
        return self.about["test"], self.about["case"]


@dataclass
class Record:
    path: Path
    start: Json | None = None
    device: Json | None = None
    ended: list[Attempt] = field(default_factory=list)
    running: dict[int, Attempt] = field(default_factory=dict)
    death: Json | None = None  # the outcome of the one case, or test, that ended the process
    known_issues: dict[str, Json] = field(default_factory=dict)
    bugs: Json = field(default_factory=dict)  # what the witnesses showed
    witnesses: dict[str, Json] = field(default_factory=dict)  # and what they say
    manifest: manifest.Manifest | None = None  # of a process that was a run by itself
    finished: list[str] = field(default_factory=list)  # the tests that ran to their end
    compiled: tuple[int, int] = (0, 0)  # kernels, of so many
    exit_code: int | None = None  # None if the process did not reach its end
    cut_short: bool = True  # it was killed, or died with cases still to run
    bytes_read: int = 0
    line: int = 1  # in which those end

    @property
    def gpu(self) -> int | None:
        return (self.device or {}).get("index")

    @property
    def attempts(self) -> list[Attempt]:
        return [*self.ended, *self.running.values()]


def _start(record: Record, line: Json) -> None:
    check_version(line.get("version"), VERSION, "the record")
    check_fields(line, {"toolchain": dict, "date": str, "host": str}, "the first line",
                 required=False)
    check_date_and_lists(line)
    if not is_shard(line.get("shard", "1/1")):
        raise ValueError(f"'shard' must be {WANTED}")
    if "manifest" in line:
        record.manifest = manifest.from_json(line.pop("manifest"))
    record.start = line


def _add_outcome(record: Record, line: Json) -> None:
    check_fields(line, {"id": int}, "an outcome")
    number = line.pop("id")
    if number not in record.running:
        raise ValueError("an outcome of a case that is not running")
    attempt = record.running[number]
    is_last, is_suspect = line.pop("last", False), line.pop("suspect", False)
    outcome = read_case({**attempt.about, **line}, VERSION)
    if is_suspect:
        attempt.suspicion = outcome
        return
    attempt.outcomes.append(outcome)
    if "ended_process" in outcome:
        record.death = outcome
    if is_last:
        attempt.about = combine(attempt.outcomes)
        attempt.outcomes = [attempt.about]
        record.ended.append(record.running.pop(number))


def _add_line(record: Record, line: object) -> None:
    if not isinstance(line, dict):
        raise ValueError("not a JSON object")
    kind = line.pop("type", None)
    if record.start is None:
        if kind != "start" or line.get("format") != FORMAT:
            raise ValueError("not a record of hip-atomics-cts")
        _start(record, line)
    elif kind == "running":
        numbers = [line.pop(key, 0) for key in ("id", "position", "round", "iteration")]
        if not (all(isinstance(number, int) for number in numbers)
                and is_texts([line.get("test"), line.get("case")])):
            raise ValueError("a running case needs a test, a name and whole numbers")
        record.running[numbers[0]] = Attempt(line, [], *numbers[1:])
    elif kind == "outcome":
        _add_outcome(record, line)
    elif kind == "case":
        case = read_case(line, record.start["version"])
        record.ended.append(Attempt(case, [case]))
        record.death = case if "ended_process" in case else record.death
    elif kind == "test":
        check_fields(line, {"test": str}, "a test's end")
        record.finished.append(line["test"])
    elif kind == "device":
        check_fields(line, {"index": int}, "the device", required=False)
        record.device = line
    elif kind == "known_issue":
        check_fields(line, {"id": str, **KNOWN_ISSUE_FIELDS}, "a known issue")
        record.known_issues[line.pop("id")] = line
    elif kind == "witness":
        check_fields(line, {"name": str}, "a witness")
        name = line.pop("name")
        check_witness(line)
        record.witnesses[name] = line
    elif kind == "bugs":
        check_bugs(line.get("bugs"))
        record.bugs = line["bugs"]
    elif kind == "compiling":
        check_fields(line, {"done": int, "total": int}, "the progress of compiling")
        record.compiled = line["done"], line["total"]
    elif kind == "end":
        record.exit_code = line.get("exit_code")
        record.cut_short = record.exit_code is None or bool(line.get("cut_short"))


def read_on(record: Record) -> Record:
    """Reads what it has not read yet. Half of a last line is left, since it may yet be ended."""
    path = record.path
    check_size(path)
    with path.open("rb") as lines:
        lines.seek(record.bytes_read)
        for line in lines:
            text = line.decode(errors="replace").removeprefix("\ufeff")
            try:
                _add_line(record, json.loads(text))
            except json.JSONDecodeError as error:
                if not text.endswith("\n"):
                    break
                if text.strip():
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


def new_path(directory: Path, name: str) -> Path:
    """Sorts by time, as the executable's own names do."""
    return directory / f"{time.time_ns() // 1000}-{name}.jsonl"


def _text_of(lines: Iterable[Json]) -> bytes:
    return "".join(json.dumps(line) + "\n" for line in lines).encode()


def no_verdict(message: str) -> Json:
    return {"verdict": "error", "kind": NO_VERDICT, "message": message}


def add_last_words(record: Record, cause: str, message: str) -> None:
    """Says for a process that was killed what it would have said of its running cases.

    The record has the replay of a case's first seed only, so one that got further is a suspect.
    """
    is_certain = [attempt.outcomes for attempt in record.running.values()] == [[]]
    said = {**no_verdict(message), "ended_process": cause,
            "last" if is_certain else "suspect": True}
    with record.path.open("r+b") as file:
        file.truncate(record.bytes_read)
        file.seek(record.bytes_read)
        file.write(b"\n" + _text_of({"type": "outcome", "id": number, **said}
                                    for number in record.running))
    read_on(record)


def write_verdicts(directory: Path, cases: Sequence[Json]) -> None:
    """A record of what no process could say for itself."""
    if cases:
        new_path(directory, "verdicts").write_bytes(_text_of([
            {"type": "start", "format": FORMAT, "version": VERSION, "in_run": True},
            *({"type": "case", **{key: case[key] for key in case if key != "provisional"}}
              for case in cases), {"type": "end", "exit_code": 0}]))


def remove_records(directory: Path) -> None:
    """Removes records, whole or cut short, and nothing else."""
    for path in directory.glob("*.jsonl"):
        with path.open("rb") as record:
            first_line = record.readline()
        if not first_line or FORMAT.encode() in first_line:
            path.unlink()
