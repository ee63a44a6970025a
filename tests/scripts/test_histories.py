"""Plays random histories of a run, and holds the gate against what the tests really did.

HISTORIES=500 plays more of them. A failure's seed is in its name.
"""

import os
import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

import pytest
from conftest import ALL_TESTS

from cts import runs

TESTS = sorted(ALL_TESTS)
FAULTS = ("wrong", "abort", "killed", "dies-on-exit")


@dataclass
class Part:
    """One share of the run, in a directory of its own, and the commands that it is given."""

    arguments: list
    variables: dict
    steps: list = field(default_factory=list)  # of (command, variables)

    @property
    def is_seen_through(self):
        return "KILL_RUN_IN" not in self.steps[-1][1]


def draw_steps(draw, part, faulty):
    command = "run-tests" if not part.arguments and draw.random() < 0.25 else "ctest"
    while len(part.steps) < 3:
        variables = {}
        if faulty and draw.random() < 0.5:
            variables = {"MISHAP": draw.choice(FAULTS), "MISHAP_IN": draw.choice(TESTS[:-1])}
        if draw.random() < 0.4:
            variables["KILL_RUN_IN"] = draw.choice(TESTS)
        part.steps.append((command, variables))
        if not variables and draw.random() < 0.8:
            return
        # Without a killed run to resume, -F starts a new one.
        command = draw.choice(["--rerun-failed", "-F or --rerun-failed"])


def draw_history(seed):
    draw = random.Random(seed)
    count = draw.choice((1, 2, 2, 3))
    strides = draw.random() < 0.5
    parts = [Part(["-I", f"{index},,{count}"], {}) if strides else
             Part([], {"CTS_SHARD": f"{index}/{count}"}) for index in range(1, count + 1)]
    slip = draw.choice(("missing", "doubled", "mistyped", *[None] * 7)) if count > 1 else None
    victim = draw.choice(parts)
    if slip == "missing":
        parts.remove(victim)
    elif slip == "doubled":
        parts.append(Part(victim.arguments, victim.variables))
    elif slip == "mistyped":
        victim.arguments = [*victim.arguments, "-L", "atomcis"]
    faulty, at_once = draw.random() < 0.5, draw.random() < 0.4
    for part in parts:
        draw_steps(draw, part, faulty)
    return parts, slip, at_once


def trace_of(directory):
    """What the cases themselves wrote: the tests that passed, and those that went wrong."""
    path = directory.with_suffix(".trace")
    lines = [line.split("\t") for line in path.read_text().splitlines()] if path.exists() else []
    return ({test for test, result in lines if result == "passed"},
            {test for test, result in lines if result != "passed"})


def play(miniature, part, directory):
    for command, mishaps in part.steps:
        variables = {**part.variables, **mishaps, "CTS_RESULTS_DIR": str(directory),
                     "TRACE": str(directory.with_suffix(".trace")), "PEER": "works"}
        if command == "run-tests":
            run = miniature.run_tests("-j", "1", **variables)
        else:
            resumes = command.startswith("-F") and (directory / "running").exists()
            again = [] if command == "ctest" else ["-F" if resumes else "--rerun-failed"]
            run = miniature.ctest(*part.arguments, *again, **variables)
        assert run.returncode != 0 or not trace_of(directory)[1], run.stdout


@pytest.mark.parametrize("seed", range(int(os.environ.get("HISTORIES", 16))))
def test_the_gate_is_green_only_if_every_owed_test_passed_and_none_ever_failed(
        miniature, tmp_path, seed):
    parts, slip, at_once = draw_history(seed)
    directories = [tmp_path / f"part-{number}" for number in range(len(parts))]
    with ThreadPoolExecutor(len(parts) if at_once else 1) as threads:
        list(threads.map(play, [miniature] * len(parts), parts, directories))
    passed, failed = (set().union(*sets) for sets in zip(*map(trace_of, directories)))
    results = runs.load(directories)
    if results["gate"] == "green":
        assert (passed, failed, slip) == (ALL_TESTS, set(), None), parts
    # Nor is it red without a reason. ctest keeps one checkpoint and one list of failures for a
    # tree, so runs at once may resume other tests than their own.
    elif not (slip or failed) and all(part.is_seen_through for part in parts):
        assert passed != ALL_TESTS and (at_once or len(parts) > 1), (parts, results["problems"])
