"""Sorts the differences between two runs into kinds of change, some of which block a release."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from typing import Dict, Optional, Tuple

from cts.console import plural
from cts.presentation.instruction_table import describe, form_of
from cts.presentation.remarks import gist
from cts.presentation.summary import describe_compiler, describe_devices, describe_toolchain
from cts.results.fields import Json
from cts.results.outcomes import is_red
from cts.run.listing import entry_name

# In the order in which they are shown.
TITLES = {
    "regressed": "Regressions",
    "waived": "Regressions that a known issue waives",
    "errors": "Errors, where the suite could not reach a verdict",
    "vanished": "Vanished",
    "skipping": "Began to skip",
    "failing": "Red in both runs",
    "looped": "Native instructions that became compare-exchange loops",
    "recompiled": "Other changes in what a function compiles to",
    "fixed": "Fixes",
    "new known": "Newly listed as known, and did not pass before",
    "new": "New coverage",
    "note": "Passes whose note changed",
    "varies": "Cases that vary from run to run",
    "slower": "Slower",
    "faster": "Faster",
}
BLOCKING = ("regressed", "waived", "errors", "vanished", "skipping")

_NOTICEABLE_RATIO = 1.25
# What the runner records of a test as a whole; no case is lost when these go.
_WHOLE_TEST = ("*", "")
_SEVERITY = ("pass", "fixed", "skip", "known", "error", "fail")
_NOT_GATED = {"not-gated-right", "not-gated-wrong"}

Cases = Dict[Tuple[str, str], Json]


def _simulated(run: Json) -> set[bool]:
    """A merged run can have devices of both kinds."""
    return {bool(device.get("simulated")) for device in run["devices"]}


def _litmus_outcomes(run: Json) -> dict[str, Counter[str]]:
    """Over all functions, orders and controls, since one simulated case has few instances."""
    shapes: dict[str, Counter[str]] = {}
    for case in run["cases"]:
        for row in case.get("histogram", ()):
            axes = case.get("parameters", {})
            outcomes = shapes.setdefault(f"{axes.get('litmus')} parties={axes.get('parties')}",
                                         Counter())
            outcomes[row["outcome"]] += row["count"] + row["control"]
    return shapes


@dataclass
class Change:
    before: Optional[Json]
    after: Optional[Json]

    @property
    def case(self) -> Json:
        return self.after or self.before or {}


@dataclass
class Comparison:
    baseline: Json
    candidate: Json
    changes: dict[str, list[Change]] = field(default_factory=lambda: {kind: [] for kind in TITLES})
    unchanged: int = 0

    def cautions(self) -> list[str]:
        """Ways in which the runs differ, other than in the toolchain that is being judged."""
        runs = (self.baseline, self.candidate)
        settings = {"device": list(map(describe_devices, runs)),
                    **{key.replace("_", " "): [run[key] for run in runs]
                       for key in ("level", "seed", "iterations", "suite_version")}}
        if all(run.get("filters") is not None for run in runs):
            settings["filters"] = [" ".join(run["filters"]) or "none" for run in runs]
        return [f"the runs differ in {name}: {before} in the baseline, {after} in the candidate"
                for name, (before, after) in settings.items() if before != after]

    def trades_hardware_for_simulation(self) -> bool:
        """The same cases then pass, but vouch for the compiler alone."""
        before, after = _simulated(self.baseline), _simulated(self.candidate)
        return False in before and True in after and before != after

    def trades_weak_for_sequential(self) -> bool:
        """On sequential memory, a compiler that orders nothing passes the litmus tests."""
        before, after = ({device.get("memory") == "sequential" for device in run["devices"]}
                         for run in (self.baseline, self.candidate))
        return False in before and True in after and before != after

    def bugs_that_went(self, was: str, now: str) -> dict[str, str]:
        """Their summaries, by name. A bug that either run did not judge has not changed."""
        before, after = (run.get("bugs", {}) for run in (self.baseline, self.candidate))
        return {name: {**before[name], **after[name]}.get("summary", "") for name in before
                if (before[name]["presence"], after.get(name, {}).get("presence")) == (was, now)}

    def outcomes_that_hipsim_lacks(self) -> dict[str, str]:
        """Of a simulated run and one on hardware: litmus outcomes that only the hardware showed."""
        runs = (self.baseline, self.candidate)
        on_hipsim = [run for run in runs if _simulated(run) == {True}]
        on_hardware = [run for run in runs if _simulated(run) == {False}]
        if not (on_hipsim and on_hardware):
            return {}
        simulated, real = _litmus_outcomes(on_hipsim[0]), _litmus_outcomes(on_hardware[0])
        return {f"{shape}, {outcome}": plural(count, "time")
                for shape, outcomes in sorted(real.items()) if shape in simulated
                for outcome, count in outcomes.items() if count and not simulated[shape][outcome]}

    def problems(self) -> list[str]:
        return [f"the {role} is {'invalid' if run['complete'] else 'incomplete'}: {problem}"
                for role, run in (("baseline", self.baseline), ("candidate", self.candidate))
                for problem in run["problems"]] + [
            f"the baseline has {plural(count, 'error')}"
            for count in [self.baseline["counts"]["error"]] if count]


def describe_run(run: Json) -> str:
    compiler = f"; {describe_compiler(run)}" if describe_compiler(run) else ""
    date = f", {run['date'][:10]}" if run.get("date") else ""
    return (f"{describe_toolchain(run)}, on {describe_devices(run)}{date}; "
            f"gate {run['gate']}{compiler}")


def _by_name(run: Json) -> Cases:
    """A case that ran on several machines counts with its worst verdict."""
    def severity(case: Json) -> tuple[bool, int]:
        return is_red(case), _SEVERITY.index(case["verdict"])
    return {(case["test"], case["case"]): case for case in sorted(run["cases"], key=severity)}


def _state(case: Json | None) -> str:
    """A skip that --require made red is still a skip: what matters here is whether the case ran."""
    if case is None or case["verdict"] == "fixed":
        return "absent"
    return str(case["verdict"])


def _never_met(case: Json) -> bool:
    return case.get("reason") == "never-met"


def _speed(before: Json, after: Json) -> str | None:
    """Takes the time of one operation, and wants the quartiles apart as well as the medians."""
    for kind, quick, slow in (("slower", before, after), ("faster", after, before)):
        scale = slow["operations"] / max(quick["operations"], 1)
        if (slow["median"] > _NOTICEABLE_RATIO * quick["median"] * scale > 0
                and slow["low"] > quick["high"] * scale):
            return kind
    return None


def _between_passes(before: Json, after: Json, same_suite: bool) -> str | None:
    """Another release of the suite may word a note differently, so then only its code counts."""
    if "timing" in before and "timing" in after:
        return _speed(before["timing"], after["timing"])
    reasons = before.get("reason"), after.get("reason")
    if gist(before) == gist(after) if same_suite else reasons[0] == reasons[1]:
        return None
    return "varies" if "unconfirmed" in reasons else "note"


def _change_of_code(change: Change) -> str | None:
    before, after = change.before or {}, change.after or {}
    if not (form_of(before) and form_of(after)) or describe(before) == describe(after):
        return None
    return "looped" if (form_of(before), form_of(after)) == ("native", "loop") else "recompiled"


class _Judge:
    def __init__(self, before: Cases, after: Cases, same_suite: bool) -> None:
        def issues(cases: Cases) -> set[str]:
            return {case.get("known_issue", "") for case in cases.values()
                    if case["verdict"] == "known" and "histogram" in case}
        self._same_suite = same_suite
        self._lasting_litmus_issues = issues(before) & issues(after)
        self._tests_that_ran = {name for (test, _), case in after.items()
                                if case["verdict"] != "skip" for name in (test, entry_name(test))}

    def _is_chance(self, before: Json, after: Json) -> bool:
        """Whether hardware may give either result on one toolchain.

        Threads can miss each other, but a test in which none meet has lost its coverage. A known
        ordering bug shows in some runs only, and so does a wrong result where none is promised.
        """
        if {before.get("reason"), after.get("reason")} == _NOT_GATED:
            return True
        if _never_met(before) or _never_met(after):
            return after["verdict"] != "skip" or after["test"] in self._tests_that_ran
        return ({before["verdict"], after["verdict"]} == {"pass", "known"} and any(
            case.get("known_issue") in self._lasting_litmus_issues for case in (before, after)))

    def kind_of(self, change: Change) -> str | None:
        before, after = change.before, change.after
        was, now = _state(before), _state(after)
        if now == "error":
            return "errors"
        if was == "error":
            was = "absent"
        if now == "fail":
            return "failing" if was == "fail" else "regressed"
        if now == "absent" and before and before["case"] in _WHOLE_TEST:
            ran = before["test"] in self._tests_that_ran
            return None if was in ("absent", "skip") else "fixed" if ran else "vanished"
        if was in ("absent", "skip") and now in ("absent", "skip"):
            return None
        if before and after and self._is_chance(before, after):
            return "varies"
        if now in ("absent", "skip"):
            return "vanished" if now == "absent" else "skipping"
        if was in ("absent", "skip"):
            return "new" if now == "pass" else "new known"
        if now == "known":
            return {"pass": "waived", "fail": "new known"}.get(was)
        if before and after and was == "pass":
            return _between_passes(before, after, self._same_suite)
        return "fixed"


def compare(baseline: Json, candidate: Json) -> Comparison:
    before, after = _by_name(baseline), _by_name(candidate)
    judge = _Judge(before, after, baseline["suite_version"] == candidate["suite_version"])
    comparison = Comparison(baseline, candidate)
    for name in sorted(before.keys() | after.keys()):
        change = Change(before.get(name), after.get(name))
        kinds = list(filter(None, (judge.kind_of(change), _change_of_code(change))))
        for kind in kinds:
            comparison.changes[kind].append(change)
        comparison.unchanged += not kinds
    return comparison
