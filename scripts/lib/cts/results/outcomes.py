"""Combines a case's outcomes, once each has its verdict. No failure is lost in that."""

from __future__ import annotations

import json
from typing import Iterable, Iterator, Sequence

from cts.results.fields import Json
from cts.tables import GATE

VERDICTS = ("pass", "fail", "skip", "known", "fixed", "error")
OTHERS = "other_outcomes"

_RANK = {name: rank for rank, name in enumerate(GATE["precedence"])}
_OF_THE_CASE = ("test", "case", "part")
_SUMS = ("operations", "seconds", "histogram", "longest_launch")
# Failures that agree in these are the same to every known issue.
_TELLING = ("verdict", "kind", "message", "rules", "explanation", "function", "parameters", "gpu",
            "known_issue", "seeds_left")


def is_red(case: Json) -> bool:
    return case["verdict"] == "fail" or bool(case.get("red"))


def is_error(case: Json) -> bool:
    """A case that was only interrupted is provisional, and its run is incomplete instead."""
    return case["verdict"] == "error" and not case.get("provisional")


def _precedence(outcome: Json) -> tuple[bool, int, bool]:
    word = "note" if outcome["verdict"] == "pass" and "reason" in outcome else outcome["verdict"]
    return (not outcome.get("provisional"), _RANK.get(outcome.get("reason"), _RANK[word]),
            is_red(outcome))


def outcomes_of(cases: Iterable[Json]) -> Iterator[Json]:
    """Undoes combine(), as far as failures go."""
    for case in cases:
        if OTHERS not in case:
            yield case
            continue
        yield {key: value for key, value in case.items() if key != OTHERS}
        for other in case[OTHERS]:
            yield {**{key: case[key] for key in _OF_THE_CASE if key in case}, **other}


def _histogram(outcomes: Sequence[Json]) -> list[Json]:
    rows: dict[str, Json] = {}
    for row in (row for outcome in outcomes for row in outcome.get("histogram", ())):
        total = rows.setdefault(row["outcome"], {**row, "count": 0, "control": 0})
        total["count"] += row["count"]
        total["control"] += row["control"]
    return list(rows.values())


def combine(parts: Sequence[Json]) -> Json:
    """The worst stands for the case, since a race that showed once is real."""
    if len(parts) == 1:
        return parts[0]
    outcomes = sorted(outcomes_of(parts), key=_precedence, reverse=True)
    case = dict(outcomes[0])
    for name in ("operations", "seconds"):
        case[name] = round(sum(outcome.get(name, 0) for outcome in outcomes), 6)
    if launches := [each["longest_launch"] for each in outcomes if "longest_launch" in each]:
        case["longest_launch"] = max(launches)
    if any("histogram" in outcome for outcome in outcomes):
        case["histogram"] = _histogram(outcomes)
    distinct: dict[str, Json] = {}
    for outcome in outcomes:
        if outcome["verdict"] in ("fail", "known", "error") and not outcome.get("provisional"):
            distinct.setdefault(json.dumps([outcome.get(key) for key in _TELLING]), outcome)
    if len(distinct) > 1:
        case[OTHERS] = [{key: other[key] for key in other if key not in _OF_THE_CASE + _SUMS}
                        for other in list(distinct.values())[1:]]
    return case
