"""Plays random histories of a run, and holds the gate against what the tests really did.

HISTORIES=500 plays more of them. A failure's seed is in its name.
"""

import os
import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial

import pytest
from conftest import ALL_TESTS

from cts.results import runs
from cts.run.listing import entry_name

TESTS = sorted(ALL_TESTS)
FAULTS = ("wrong", "abort", "killed", "dies-on-exit")
SLIPS = ("missing", "doubled", "mistyped")
# A history has at most one, since a second would keep the gate red while the first is hidden.
FLAWS = (None, *FAULTS, *SLIPS, "abandoned")


@dataclass
class Part:
    """One share of the run, in a directory of its own."""

    arguments: list
    variables: dict


def draw_steps(draw, flaw, may_serve):
    """Each part takes them all. A fault or a kill meets only the part that has its test."""
    victim = draw.choice(TESTS)
    first = {"MISHAP": flaw, "MISHAP_IN": victim} if flaw in FAULTS else {}
    others = [test for test in TESTS if entry_name(test) != entry_name(victim)]
    if flaw == "abandoned" or draw.random() < 0.5:
        first["KILL_RUN_IN"] = draw.choice(others)
    # A process that is killed has no exit to die in.
    serves = may_serve and flaw != "dies-on-exit" and draw.random() < 0.5
    later = [{"KILL_RUN_IN": draw.choice(TESTS)}, {}][draw.random() < 0.7:]
    return [("run-tests" if serves else "ctest", first),
            *((draw.choice(["--rerun-failed", "-F"]), variables) for variables in later
              if flaw != "abandoned")]


def draw_history(seed):
    draw = random.Random(seed)
    flaw = FLAWS[seed % len(FLAWS)]
    count = draw.choice((2, 3) if flaw in SLIPS else (1, 2))
    strides = draw.random() < 0.5
    parts = [Part(["-I", f"{index},,{count}"], {}) if strides else
             Part([], {"CTS_SHARD": f"{index}/{count}"}) for index in range(1, count + 1)]
    victim = draw.choice(parts)
    if flaw == "missing":
        parts.remove(victim)
    elif flaw == "doubled":
        parts.append(victim)
    elif flaw == "mistyped":
        victim.arguments = [*victim.arguments, "-L", "atomcis"]
    steps = draw_steps(draw, flaw, may_serve=not any(part.arguments for part in parts))
    return flaw, parts, steps, count > 1 and draw.random() < 0.5


def trace_of(directory):
    """What the cases themselves wrote: the tests that passed, and those that went wrong."""
    path = directory.with_suffix(".trace")
    lines = [line.split("\t") for line in path.read_text().splitlines()] if path.exists() else []
    return ({test for test, result in lines if result == "passed"},
            {test for test, result in lines if result != "passed"})


def play(miniature, steps, part, directory):
    for command, mishaps in steps:
        variables = {**part.variables, **mishaps, "CTS_RESULTS_DIR": str(directory),
                     "TRACE": str(directory.with_suffix(".trace")), "PEER": "works"}
        if command == "run-tests":
            run = miniature.run_tests("-j", "1", **variables)
        else:
            # Without a killed run to resume, -F would start a new one.
            resumes = command == "-F" and (directory / "running").exists()
            again = [] if command == "ctest" else ["-F" if resumes else "--rerun-failed"]
            run = miniature.ctest(*part.arguments, *again, **variables)
        assert run.returncode != 0 or not trace_of(directory)[1], run.stdout


@pytest.mark.parametrize("seed", range(int(os.environ.get("HISTORIES", 2 * len(FLAWS)))))
def test_the_gate_is_green_only_if_every_owed_test_passed_and_none_ever_failed(
        miniature, tmp_path, seed):
    flaw, parts, steps, at_once = history = draw_history(seed)
    directories = [tmp_path / f"part-{number}" for number in range(len(parts))]
    with ThreadPoolExecutor(len(parts) if at_once else 1) as threads:
        list(threads.map(partial(play, miniature, steps), parts, directories))
    passed, failed = (set().union(*sets) for sets in zip(*map(trace_of, directories)))
    deserved = passed == ALL_TESTS and not failed and flaw not in SLIPS
    assert runs.load(directories)["gate"] == ("green" if deserved else "red"), history
    # ctest keeps one checkpoint for a tree, so runs at once may resume each other's tests.
    assert deserved or flaw or at_once, history
