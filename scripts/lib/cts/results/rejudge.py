"""Judges stored failures against known issues again. The executable does the matching."""

from __future__ import annotations

import json
import os
import subprocess
from pathlib import Path
from typing import Sequence

from cts.console import Refusal, printable
from cts.results import gate
from cts.results.fields import Json
from cts.results.outcomes import combine, outcomes_of
from cts.run.tree import last_words

_OF_THE_ISSUE = ("known_issue", "known_issue_summary", "draft")


def _describe(case: Json, run: Json) -> str:
    """As src/runner/verdicts/rejudge.hpp has it."""
    toolchain = case.get("toolchain") or run["toolchain"] or {}
    targets = [] if "toolchain" in case else [device.get("target") for device in run["devices"]]
    parameters = {**case.get("parameters", {}),
                  **{key: case[key] for key in ("function", "operation") if key in case}}
    # The run's witnesses speak for its own flags and target only.
    bugs = [name for name, bug in run.get("bugs", {}).items()
            if bug["presence"] == "present" and "toolchain" not in case]
    return printable(json.dumps({
        **case, "bugs": [*bugs, case.get("bug", "")], "toolchain": toolchain,
        "parameters": parameters,
        "targets": list(dict.fromkeys(targets)) or toolchain.get("architectures", [])[:1]},
        ensure_ascii=False)) + "\n"


def rejudge(run: Json, files: Sequence[str], executable: Path) -> Json:
    """A stored waiver stands unless it is given again, has expired, or `files` has "none"."""
    if not executable.is_file():
        raise Refusal(f"--known-issues needs the suite's executable, and there is no {executable}; "
                      "name a build directory or an installed tree with --tree")
    outcomes = [list(outcomes_of([case])) for case in run["cases"]]
    failures = [case for each in outcomes for case in each
                if case["verdict"] in ("fail", "known") and not case.get("provisional")]
    answer = subprocess.run(
        [executable, "--judge", *(word for file in files for word in ("--known-issues", file))],
        input="".join(_describe(case, run) for case in failures),
        env={name: value for name, value in os.environ.items() if not name.startswith("CTS_")},
        capture_output=True, encoding="utf-8", errors="replace")
    if answer.returncode != 0:
        raise Refusal(last_words(answer.stderr).removeprefix("hip-atomics-cts: "))
    given, *verdicts = map(json.loads, answer.stdout.split("\n")[:len(failures) + 1])
    known = {**({} if "none" in files else run["known_issues"]),
             **{issue["id"]: {key: issue[key] for key in issue if key not in ("type", "id")}
                for issue in given["known_issues"]}}
    for case, issue in zip(failures, verdicts):
        stored = case.get("known_issue")
        expires = run["known_issues"].get(stored, {}).get("expires", given["today"])
        if (stored and stored not in given["from_files"] and "none" not in files
                and expires >= given["today"]) or not (stored or issue):
            continue
        for key in _OF_THE_ISSUE:
            case.pop(key, None)
        case["verdict"] = "known" if issue else "fail"
        if issue:
            case.update(known_issue=issue, known_issue_summary=known[issue]["summary"])
            case.pop("bug", None)  # as in a run, an entry without a witness is a bug of its own
            case.update({"bug": known[issue]["bug"]} if "bug" in known[issue] else {})
    named = {case.get("known_issue") for each in outcomes for case in each}
    cases = list(map(combine, outcomes))
    earlier = () if "none" in files else run.get("known_issue_files") or ()
    return gate.assemble(cases, run["problems"], run["complete"], {
        **run, "known_issues": {name: known[name] for name in known if name in named},
        "known_issue_files": list(dict.fromkeys(
            [*(file for file in earlier if file != "none"), *files])),
        "parts": gate.judge_parts(run.get("parts", ()), cases, run["problems"])})
