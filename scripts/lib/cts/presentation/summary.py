"""Turns results into one screen of text."""

from __future__ import annotations

import shlex
from pathlib import Path
from typing import Sequence

from cts.console import clip, plural, printable
from cts.presentation.causes import find_causes
from cts.presentation.remarks import (bug_of, bugs_present, gist, group, headline, is_notable,
                                      waived_outcomes, weaker_passes)
from cts.results.fields import Json
from cts.results.outcomes import is_error, is_red, outcomes_of
from cts.run.listing import entry_name

_FAILURES_SHOWN = 3  # causes with an example and its replay
_FAILURES_NAMED = 6  # causes with at least a title
_GROUPS_SHOWN = 3
_GPUS_SHOWN = 16
_GPU_NAMES = ("part", "host", "pci_address", "uuid")


def _describe_device(device: Json) -> str:
    if not device.get("simulated"):
        return f"{device.get('name')} ({device.get('target')})"
    runtime = " beneath AMD's runtime" if device.get("runtime") == "rocm" else ""
    memory = " with sequential memory" if device.get("memory") == "sequential" else ""
    return f"hipsim, simulating {device.get('target')}{runtime}{memory}"


def describe_devices(results: Json) -> str:
    names = map(_describe_device, results["devices"])
    return " and ".join(dict.fromkeys(names)) or "no device"


def describe_release(results: Json) -> str:
    toolchain = results["toolchain"]
    if not toolchain:
        return "no toolchain"
    runtime = f", HIP {toolchain['hip_version']}" if toolchain.get("hip_version") else ""
    return f"{toolchain.get('compiler_vendor')} {toolchain.get('compiler_version')}{runtime}"


def describe_toolchain(results: Json) -> str:
    settings = f", level {results['level']}, seed {results['seed']}" if results["toolchain"] else ""
    # A run of `full` with one seed must not read as the whole level.
    iterations = results.get("iterations")
    if isinstance(iterations, int) and (iterations > 1 or results["level"] == "full"):
        settings += f", {plural(iterations, 'seed')} a case"
    return describe_release(results) + settings


def describe_compiler(results: Json) -> str:
    """Its path and flags. Older results have no path."""
    toolchain = results["toolchain"] or {}
    return " ".join(str(toolchain[key]) for key in ("compiler_path", "flags") if toolchain.get(key))


def describe_gate(results: Json) -> str:
    waived = results["gate"] == "green" and results["counts"]["known"]
    known = ", with known issues" if waived else ""
    incomplete = "" if results["complete"] else ", incomplete"
    skipped = " ".join(f"[{topic}]" for topic in results.get("skipped_topics", ()))
    return f"{results['gate']}{known}{incomplete}{skipped and ', without ' + skipped}"


def describe_known_issue_files(results: Json) -> str:
    files = results.get("known_issue_files")
    if files is None:
        return "not recorded"
    own = [file for file in files if file != "none"]
    return ", ".join([*["the project's"] * ("none" not in files), *own]) or "none"


def describe_selection(results: Json) -> list[str]:
    """What sets a run apart from one of the whole suite at its level."""
    lines = []
    if results.get("filters"):
        lines.append(f"Filtered run: only the tests selected by {shlex.join(results['filters'])}")
    if "duration" in results:
        timed = results["duration"]
        lines.append(f"Timed run of {timed['seconds']:g} s: it reached {timed['reached']:,} "
                     f"of {plural(timed['tests'], 'test')}")
    return lines


def shown_counts(results: Json) -> dict[str, int]:
    return {verdict: count for verdict, count in results["counts"].items()
            if count or verdict != "error"}


def _lone_shard(results: Json) -> str:
    shards = results.get("shards", ())
    return str(shards[0]) if len(shards) == 1 else ""


def _failures(red: Sequence[Json], cases: Sequence[Json]) -> list[str]:
    if not red:
        return []
    tests = {entry_name(case["test"]) for case in red}
    lines = [f"Failures: {plural(len(red), 'case')} in {plural(len(tests), 'test')}"]
    causes = find_causes(red, cases)
    for cause in causes[:_FAILURES_SHOWN]:
        case = cause.cases[0]
        lines.append(clip(f"  {len(cause.cases):>6,}  {cause.title}"))
        lines.append(clip(f"    {case['test']}: {headline(case) or case['case']}"))
        lines.append(f"    replay: {case.get('replay', '')}")
    lines += [clip(f"  {len(cause.cases):>6,}  {cause.title}")
              for cause in causes[_FAILURES_SHOWN:_FAILURES_NAMED]]
    rest = causes[_FAILURES_NAMED:]
    if rest:
        lines.append(f"  {sum(len(cause.cases) for cause in rest):>6,}  "
                     f"with {plural(len(rest), 'other likely cause')}")
    twice = sum(len({(outcome.get("kind"), outcome.get("explanation"))
                     for outcome in outcomes_of([case])}) > 1 for case in red)
    if twice:
        lines.append(f"  {twice:>6,}  of these cases also failed in a second way, "
                     "with another seed or on another try")
    return lines


def _errors(cases: Sequence[Json]) -> list[str]:
    errors = list(filter(is_error, cases))
    groups = group(errors, gist)
    lines = [f"Errors: the suite could not judge {plural(len(errors), 'case')}"] * bool(errors)
    for first, *others in groups[:_GROUPS_SHOWN]:
        cause = ": ".join(first.get("message", "").splitlines()[:2])
        lines += [clip(f"  {len(others) + 1:>6,}  {cause}", 240),
                  f"    replay: {first.get('replay', '')}"]
    rest = groups[_GROUPS_SHOWN:]
    if rest:
        lines.append(f"  {sum(map(len, rest)):>6,}  with {plural(len(rest), 'other cause')}")
    return lines


def _known_issues(title: str, cases: Sequence[Json]) -> list[str]:
    """Every one is listed, however many there are: a waiver must not go unseen."""
    groups = group(cases, bug_of)
    lines = [clip(f"  {len(similar):>6,}  {bug_of(similar[0])}: "
                  f"{similar[0].get('known_issue_summary', '')}") for similar in groups]
    return [title, *lines] if lines else []


def _witnessed(results: Json, cases: Sequence[Json]) -> list[str]:
    present = bugs_present(results)
    unmet = present.keys() - {outcome.get("bug") for outcome in outcomes_of(cases)}
    return [*[f"The toolchain also has {plural(len(unmet), 'known bug')} that no case triggered; "
              "the report lists them"] * bool(unmet),
            *(f"Regression: {name} was fixed in {bug['regression_of']}"
              for name, bug in present.items() if "regression_of" in bug)]


def _reason_line(similar: Sequence[Json]) -> str:
    commonest, *others = group(similar, gist)
    example = headline(commonest[0]) or commonest[0].get("reason", "")
    return clip(f"  {len(similar):>6,}  {'for example: ' if others else ''}{example}")


def _reasons(title: str, cases: Sequence[Json], shown: int) -> list[str]:
    groups = group(cases, lambda case: str(case.get("reason")))
    lines = list(map(_reason_line, groups[:shown]))
    rest = groups[shown:]
    if rest:
        lines.append(f"  {sum(map(len, rest)):>6,}  for {plural(len(rest), 'other reason')}")
    return [title, *lines] if lines else []


def _rate(case: Json) -> float:
    return float(case["timing"]["operations"] / case["timing"]["median"])


def _timings(cases: Sequence[Json]) -> list[str]:
    timed = sorted((case for case in cases if case.get("timing", {}).get("median")), key=_rate)
    if not timed:
        return []
    return [f"Benchmarks: {plural(len(timed), 'case')} timed, all plotted in the report",
            *(clip(f"  {end} {_rate(case) / 1e9:9.3f} G operations/s  "
                   f"{case['test']}: {case['case']}")
              for end, case in (("slowest", timed[0]), ("fastest", timed[-1])))]


def _fewer_seeds(results: Json) -> list[str]:
    cases = results["cases"] if results["level"] == "full" else ()
    seeds = [case["iterations"] for case in cases if "iterations" in case]
    if not seeds:
        return []
    return [f"Only {plural(min(seeds), 'seed')} for {plural(len(seeds), 'costly case')}; "
            f"-I {results['iterations']} runs them with all the seeds"]


def _longest_launch(cases: Sequence[Json]) -> list[str]:
    """AMD's driver resets a GPU after two seconds, so this shows how near a run came."""
    case: Json = max(cases, key=lambda case: case.get("longest_launch", 0), default={})
    if "longest_launch" not in case:
        return []
    return [clip(f"Longest launch: {case['longest_launch']:.2f} s, in {case['test']}")]


def _gpus(gpus: Sequence[Json]) -> list[str]:
    """Of a fleet, only the red ones."""
    shown = [gpu for gpu in gpus if gpu["gate"] == "red" or len(gpus) <= _GPUS_SHOWN]
    lines = [f"GPU {gpu['index']}: " + ", ".join(filter(None, (
        gpu["gate"], "" if gpu["complete"] else "incomplete",
        *(f"{count:,} {verdict}" for verdict, count in gpu["counts"].items() if count),
        " ".join(str(gpu[key]) for key in _GPU_NAMES if gpu.get(key)))))
        for gpu in shown]
    others = len(gpus) - len(shown)
    return lines + ([f"{plural(others, 'GPU')} green"] if others else [])


def next_step(results: Json) -> str:
    cases = results["cases"] if results["counts"]["fail"] else ()
    kinds = {case.get("kind") for case in cases if case["verdict"] == "fail"}
    if kinds == {"no-verdict"}:
        return "find out why these tests gave no verdict. The machine may be at fault."
    if results["gate"] == "error":
        return "fix the cause of the errors, and run again. They say nothing about the toolchain."
    if kinds and results.get("reproducers"):
        return (f"look in {', '.join(results['reproducers'])} for the reproducers and bug reports "
                "(see docs/failures.md).")
    if kinds:
        return ("replay a failure. Add --reproducer DIR to that command for a bug report "
                "(see docs/failures.md).")
    if not results["complete"] and (results.get("parts") or results.get("shards")):
        return "run the shards or machines that are missing or unfinished, and merge again."
    if results["problems"] == ["no case passed"]:
        return "run more tests. A run in which nothing passed cannot be green."
    if results["problems"]:
        return "run again, to the end, with tests that this toolchain and device can run."
    if results["counts"]["fixed"]:
        return "narrow or remove the known issues that now pass."
    if results["gate"] == "red":
        return "run on a machine where the required tests do not skip, or leave out --require."
    if _lone_shard(results):
        return "join all the shards with scripts/merge. This is only one of them."
    if "duration" in results:
        return "to gate a release, run without --duration. A timed run may leave tests out."
    runtimes = {device.get("runtime") for device in results["devices"] if device.get("simulated")}
    if runtimes == {"rocm"}:
        return "run on a GPU. This run tested the compiler and the runtime, but not the hardware."
    if runtimes:
        return "run on a GPU. This run tested the compiler, but not the runtime or the hardware."
    return "keep the results file as the baseline for scripts/compare."


def render(results: Json, path: Path) -> str:
    cases = results["cases"]
    notable = list(filter(is_notable, cases))
    green = {verdict: [case for case in notable if case["verdict"] == verdict and not is_red(case)]
             for verdict in ("pass", "skip")}
    device = describe_devices(results)
    lines = [f"hip-atomics-cts on {device}"]
    if results["toolchain"]:
        lines.append(describe_toolchain(results))
    if describe_compiler(results):
        lines.append(f"Compiler: {describe_compiler(results)}")
    lines += map(clip, describe_selection(results))
    if results.get("known_issue_files"):
        lines.append(f"Known issues: {describe_known_issue_files(results)}")
    counts = ", ".join(f"{count:,} {verdict}" for verdict, count in shown_counts(results).items())
    lines.append(f"{plural(len(cases), 'case')}: {counts}; "
                 f"{plural(results['operations'], 'operation')} checked")
    lines += _fewer_seeds(results)
    if weaker := weaker_passes(green["pass"]):
        lines.append(f"Weaker passes: {'; '.join(weaker.values())}")
    failures = _failures(list(filter(is_red, notable)), cases)
    lines += failures + _errors(notable)
    lines += _known_issues("Known bugs:", waived_outcomes(notable))
    lines += _witnessed(results, notable)
    lines += _known_issues("Warning: listed as known, but passed:",
                           [case for case in notable if case["verdict"] == "fixed"])
    # Failures need the room.
    shown = 1 if failures else _GROUPS_SHOWN
    lines += _reasons("Skipped:", green["skip"], shown)
    lines += _reasons("Notes:", [case for case in green["pass"] if "reason" in case], shown)
    lines += _timings(notable) + _longest_launch(notable)
    lines += _gpus(results.get("gpus", ()))
    problems = results["problems"]
    lines += [f"Problem: {problem}" for problem in problems[:_GROUPS_SHOWN]]
    if problems[_GROUPS_SHOWN:]:
        lines[-1] += f" (and {plural(len(problems) - _GROUPS_SHOWN, 'more problem')})"
    lines += [f"Results: {path} (scripts/report makes an HTML page of them)",
              f"Next: {next_step(results)}"]
    shard = f", shard {_lone_shard(results)}" if _lone_shard(results) else ""
    lines.append(f"gate: {describe_gate(results)}{shard}, on {device}")
    return printable("\n".join(lines))
