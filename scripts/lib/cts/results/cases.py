"""Checks a case from a record or a results file, and brings it up to the current version."""

from __future__ import annotations

import json
import sys
from typing import Any

from cts.results import version1
from cts.results.fields import NUMBER, Json, check_fields, is_texts
from cts.results.outcomes import OTHERS, VERDICTS

KNOWN_ISSUE_FIELDS = {"summary": str, "evidence": str}

_FIELDS: dict[str, type | tuple[type, ...]] = {
    **dict.fromkeys(("test", "case", "topic", "replay", "kind", "message", "known_issue", "part",
                     "known_issue_summary", "known_issue_draft", "function", "operation", "reason",
                     "explanation", "ended_process", "bug", "repair"), str),
    **dict.fromkeys(("parameters", "draft", "facts", "toolchain", "timing"), dict),
    **dict.fromkeys(("rules", "histogram", OTHERS), list),
    **dict.fromkeys(("seconds", "operations", "seeds_left", "longest_launch"), NUMBER),
    "red": bool, "provisional": bool, "gpu": int, "iterations": int}
_HISTOGRAM_FIELDS = {"outcome": str, "count": NUMBER, "control": NUMBER, "forbidden": bool}
_TIMING_FIELDS = dict.fromkeys(("median", "low", "high", "samples", "operations"), NUMBER)
# Values that many cases have in common, and that would otherwise be most of their memory.
_SHARED_TEXTS = frozenset(("test", "case", "topic", "verdict", "function", "operation", "kind",
                           "message", "reason", "known_issue", "known_issue_summary", "part",
                           "bug"))
_shared_parameters: dict[tuple[tuple[str, str], ...], Json] = {}


def read_case(case: Any, version: int) -> Json:
    """Raises ValueError. Cases share their `parameters`, so never change those in place."""
    check_fields(case, _FIELDS, "a case", required=False)
    if case.get("verdict") not in VERDICTS or "test" not in case or "case" not in case:
        raise ValueError("a case needs a test, a name and one of the six verdicts")
    if not is_texts([*case.get("parameters", {}).values(), *case.get("rules", ())]):
        raise ValueError("the 'parameters' and 'rules' of a case must be texts")
    if "facts" in case and not is_texts([*case["facts"].values()]):
        raise ValueError("the 'facts' of a case must be texts")
    if "draft" in case and not all(isinstance(value, str) or is_texts(value)
                                   for value in case["draft"].values()):
        raise ValueError("each value in the 'draft' of a case must be a text or a list of texts")
    for row in case.get("histogram", ()):
        check_fields(row, _HISTOGRAM_FIELDS, "a histogram's row")
    if "timing" in case:
        check_fields(case["timing"], _TIMING_FIELDS, "a timing")
    for other in case.get(OTHERS, ()):
        check_fields(other, {}, "one of a case's other outcomes")
        read_case({"test": "", "case": "", **other, OTHERS: []}, version)
    if version == 1:
        version1.upgrade(case)
    if case.get("reason") == "not-gated-wrong":  # a pass, before version 3
        case["verdict"] = "skip"
    if "parameters" in case:
        case["parameters"] = _shared_parameters.setdefault(tuple(case["parameters"].items()),
                                                           case["parameters"])
    return {sys.intern(key): sys.intern(value) if key in _SHARED_TEXTS else value
            for key, value in case.items()}


def with_memory(device: Json, cases: list[Json]) -> Json:
    """Before version 3, only a replay command said which memory hipsim had."""
    if "memory" in device or not device.get("simulated"):
        return device
    replay = next((case["replay"] for case in cases if " --arch " in case.get("replay", "")), "")
    memory = "weak" if " --memory weak " in replay else "sequential"
    return {**device, "memory": memory} if replay else device


class Encoded(Json):
    """A case that has its line of the file ready, and so must never be changed in place."""

    __slots__ = ("line",)

    def __init__(self, case: Json) -> None:
        super().__init__(case)
        self.line = json.dumps(case)
