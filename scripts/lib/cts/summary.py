"""Turns results into one screen of text."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Callable, Sequence

from cts.console import plural
from cts.listing import entry_name
from cts.records import Json, is_red

_WIDTH = 160
_FAILURES_SHOWN = 3
_GROUPS_SHOWN = 4


def describe_devices(results: Json) -> str:
    names = [f"hipsim, simulating {device.get('target')}" if device.get("simulated")
             else f"{device.get('name')} ({device.get('target')})"
             for device in results["devices"]]
    return " and ".join(dict.fromkeys(names)) or "no device"


def _clip(line: str) -> str:
    return line if len(line) <= _WIDTH else line[:_WIDTH - 3] + "..."


def _group(cases: Sequence[Json], key: Callable[[Json], str]) -> list[list[Json]]:
    """Largest group first."""
    groups: dict[str, list[Json]] = {}
    for case in cases:
        groups.setdefault(key(case), []).append(case)
    return sorted(groups.values(), key=len, reverse=True)


def _reason(case: Json) -> str:
    return str(case.get("message", "")).partition("\n")[0]


def _reason_without_numbers(case: Json) -> str:
    return re.sub(r"-?\b\d[\w.+-]*", "", _reason(case))


def _cause(case: Json) -> str:
    """Failures of one test are shown together, as are tests that could not run for one reason."""
    return _reason(case) if case.get("kind") == "no-verdict" else entry_name(case["test"])


def _failures(cases: Sequence[Json]) -> list[str]:
    if not cases:
        return []
    tests = {entry_name(case["test"]) for case in cases}
    lines = [f"Failures: {plural(len(cases), 'case')} in {plural(len(tests), 'test')}"]
    groups = _group(cases, _cause)
    for case, *others in groups[:_FAILURES_SHOWN]:
        more = f" (and {len(others):,} more)" if others else ""
        title = " ".join(filter(None, (case["test"], case["case"])))
        lines.append(f"  {case.get('kind', case['verdict'])}: {title}{more}")
        lines += [_clip(f"    {line}") for line in case.get("message", "").splitlines()[:3]]
        lines.append(f"    replay: {case.get('replay', '')}")
    if groups[_FAILURES_SHOWN:]:
        lines.append(f"  and {plural(sum(map(len, groups[_FAILURES_SHOWN:])), 'more case')}")
    return lines


def _known_issues(title: str, cases: Sequence[Json]) -> list[str]:
    """Every entry is listed, however many there are: a waiver must not go unseen."""
    groups = _group(cases, lambda case: str(case.get("known_issue")))
    lines = [_clip(f"  {len(group):>6,}  {group[0].get('known_issue')}: "
                   f"{group[0].get('known_issue_summary', '')}") for group in groups]
    return [title, *lines] if lines else []


def _reasons(title: str, cases: Sequence[Json]) -> list[str]:
    groups = _group(cases, _reason_without_numbers)
    lines = [_clip(f"  {len(group):>6,}  {_reason(group[0])}") for group in groups[:_GROUPS_SHOWN]]
    rest = groups[_GROUPS_SHOWN:]
    if rest:
        lines.append(f"  {sum(map(len, rest)):>6,}  for {plural(len(rest), 'other reason')}")
    return [title, *lines] if lines else []


def _next_step(results: Json) -> str:
    if results["counts"]["fail"]:
        return "replay a failure. If the toolchain is at fault, describe it in a known-issues file."
    if results["problems"]:
        return "run again, to the end, with tests that this toolchain and device can run."
    if results["counts"]["fixed"]:
        return "narrow or remove the known issues that now pass."
    if results["gate"] == "red":
        return "run where the required tests do not skip, or require less."
    if any(device.get("simulated") for device in results["devices"]):
        return "run on a GPU. This pass vouches for the compiler, not the runtime or hardware."
    return "keep the results file as the record of this toolchain and device."


def render(results: Json, path: Path) -> str:
    cases = results["cases"]
    green = {verdict: [case for case in cases if case["verdict"] == verdict and not is_red(case)]
             for verdict in ("pass", "skip")}
    device = describe_devices(results)
    lines = [f"hip-atomics-cts on {device}"]
    toolchain = results["toolchain"]
    if toolchain:
        runtime = f", HIP {toolchain['hip_version']}" if toolchain.get("hip_version") else ""
        lines.append(f"{toolchain.get('compiler_vendor')} {toolchain.get('compiler_version')}"
                     f"{runtime}, level {results['level']}, seed {results['seed']}")
    counts = ", ".join(f"{count:,} {verdict}" for verdict, count in results["counts"].items())
    lines.append(f"{plural(len(cases), 'case')}: {counts}; "
                 f"{plural(results['operations'], 'operation')} checked")
    lines += _failures([case for case in cases if is_red(case)])
    lines += _known_issues("Known issues:", [case for case in cases if case["verdict"] == "known"])
    lines += _known_issues("Warning: listed as known, but passed:",
                           [case for case in cases if case["verdict"] == "fixed"])
    lines += _reasons("Skipped:", green["skip"])
    lines += _reasons("Notes:", [case for case in green["pass"] if case.get("message")])
    lines += [f"Problem: {problem}" for problem in results["problems"][:_GROUPS_SHOWN]]
    lines += [f"Results: {path}", f"Next: {_next_step(results)}"]
    excused = results["gate"] == "green" and results["counts"]["known"]
    known = ", with known issues" if excused else ""
    incomplete = "" if results["complete"] else ", incomplete"
    lines.append(f"gate: {results['gate']}{known}{incomplete}, on {device}")
    return "\n".join(lines)
