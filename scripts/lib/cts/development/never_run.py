"""Finds what skips in every row of the matrix, and so checks nothing anywhere."""

from __future__ import annotations

from typing import Iterable, Mapping

from cts.results.fields import Json


def always_skipped(cases: Iterable[Json], scenarios: Mapping[str, str]) -> list[str]:
    """The tests, scenarios and negative sources. `scenarios` has the file of each test."""
    seen: set[str] = set()
    ran: set[str] = set()
    for case in cases:
        owners = {case["test"], scenarios.get(case["test"], case["test"])}
        if "_Negative_" in case["test"] and "source" in case.get("parameters", {}):
            owners.add(f"rtc_negative/{case['parameters']['source']}.hip")
        seen |= owners
        if case["verdict"] not in ("skip", "error"):
            ran |= owners
    return sorted(seen - ran)
