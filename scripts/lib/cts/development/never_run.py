"""Finds what skips in every row of the matrix, and so checks nothing anywhere."""

from __future__ import annotations

from fnmatch import fnmatchcase
from typing import Iterable, Mapping

from cts.results.fields import Json

# Tests that no row can run, each with what it would take.
OUT_OF_REACH = {
    "Unit___hip_atomic_*_Positive_Cluster - *": "a gfx1250, which hipsim does not simulate",
    "Unit_atomic[ID][ne]c_system_Negative_Parameters_RTC": "a HIP that has the function",
    "Unit_Atomics_Negative_Control_RTC - atomic[ID][ne]c_system": "a HIP that has the function",
}
# And those that only the row for NVIDIA runs, since HIP lacks their functions.
NVIDIA_ONLY = dict.fromkeys((
    "Unit_atomic[ID][ne]c_system_Positive*",
    "Unit_AtomicWrappers_Lowering - atomic[ID][ne]c_system",
    *(f"Unit_atomic{name}_* - long long" for name in ("And", "Or", "Xor")),
    *(f"Unit_atomicAdd_* - {name}" for name in ("half", "half2", "bfloat16", "bfloat162"))),
    "an NVIDIA GPU")


def excuse_for(name: str, has_nvidia_row: bool) -> str | None:
    excuses = OUT_OF_REACH if has_nvidia_row else {**OUT_OF_REACH, **NVIDIA_ONLY}
    return next((need for glob, need in excuses.items() if fnmatchcase(name, glob)), None)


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
