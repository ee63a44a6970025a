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
from cts.results.outcomes import outcomes_of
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
    text = path.read_text() if path.exists() else ""
    lines = [line.split("\t")[:2] for line in text.splitlines()]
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
    assert (runs.load(directories)["gate"] == "green") == deserved, history
    # ctest keeps one checkpoint for a tree, so runs at once may resume each other's tests.
    assert deserved or flaw or at_once, history


# Each mishap's verdict, and the kind under which a known issue can waive it.
MISHAPS = {"wrong": ("fail", "wrong-return"), "stray": ("fail", "stray-write"),
           "abort": ("fail", "crash"), "hip-error": ("fail", "hip-error"),
           "trouble": ("error", None), "no-memory": ("error", None), "killed": ("error", None)}
FATAL = ("abort", "hip-error", "killed")


@dataclass
class Plot:
    """What goes wrong with which seed on which GPU, and what a known issue waives of that."""

    options: list
    gpus: str
    mishaps: dict  # by test, case, seed and GPU
    waived: tuple  # a test and a kind

    def variables(self):
        return {"GPUS": self.gpus, "PLOT": "".join(
            f" {seed}@{gpu}:{mishap} " for (_, _, seed, gpu), mishap in self.mishaps.items())}

    def verdict(self, test, mishap):
        verdict, kind = MISHAPS[mishap]
        return "known" if (test, kind) == self.waived else verdict


def traced(path):
    return [(test, case, seed, int(gpu)) for test, _, case, seed, gpu in
            (line.split("\t") for line in path.read_text().splitlines())]


def draw_plot(seed, miniature, trace):
    draw = random.Random(seed)
    gpus = draw.choice(["0", "01", "023"])
    options = ["drawn", "--device-index", "all", "-I", str(draw.choice([1, 2, 4]))]
    assert miniature.run_tests(*options, GPUS=gpus, TRACE=str(trace)).returncode == 0
    # Few cases, so that mishaps meet in them. Three deaths in a test would give it up.
    tries = sorted(traced(trace))
    victims = draw.sample(sorted({each[:2] for each in tries}), 3)
    chosen = [each for each in tries if each[:2] in victims]
    kinds = draw.sample(sorted(MISHAPS), draw.randint(1, 3))
    mishaps = {each: draw.choice(kinds) for each in draw.sample(chosen, min(len(chosen), 5))}
    for each in [each for each in mishaps if mishaps[each] in FATAL][2:]:
        del mishaps[each]
    (test, *_), mishap = draw.choice(sorted(mishaps.items()))
    return Plot(options, gpus, mishaps, (test, MISHAPS[mishap][1] or "hang"))


def deserved_outcomes(plot, tries):
    """All but the passes. A death that is not waived ends the seeds of its case."""
    outcomes, ended = set(), set()
    for test, case, seed, gpu in tries:
        mishap = plot.mishaps.get((test, case, seed, gpu))
        if mishap and (test, case, gpu) not in ended:
            outcomes.add((test, case, gpu, plot.verdict(test, mishap), MISHAPS[mishap][1]))
            if mishap in FATAL and plot.verdict(test, mishap) != "known":
                ended.add((test, case, gpu))
    return outcomes


@pytest.mark.parametrize("seed", range(int(os.environ.get("HISTORIES", 12))))
def test_every_outcome_is_kept_whatever_the_threads_gpus_seeds_and_waivers(miniature, waiver,
                                                                           tmp_path, seed):
    plot = draw_plot(seed, miniature, tmp_path / "trace")
    deserved = deserved_outcomes(plot, traced(tmp_path / "trace"))
    verdicts = {outcome[3] for outcome in deserved}
    seen = []
    for threads in ("1", str(random.Random(seed).choice([2, 4, 16]))):
        run = miniature.run_tests(*plot.options, "--threads", threads, "--known-issues",
                                  waiver(*plot.waived), **plot.variables())
        results = miniature.results()
        found = [each for each in outcomes_of(results["cases"])
                 if each["verdict"] not in ("pass", "fixed")]
        assert {(each["test"], each["case"], each["gpu"], each["verdict"],
                 each["kind"] if each["verdict"] != "error" else None)
                for each in found} == deserved, plot
        cases = len(results["cases"]) - results["counts"]["fixed"]
        assert (cases, results["complete"]) == (30 * len(plot.gpus), True), plot
        seen.append(sorted((each["test"], each["case"], each["gpu"], each["verdict"], each["seed"])
                           for each in results["cases"]))
        assert run.returncode == (1 if "fail" in verdicts else 2 if "error" in verdicts else 0)
    assert seen[0] == seen[1], plot
    for failure in (each for each in found if each["verdict"] == "fail"):
        replay = miniature.run("sh", "-c", failure["replay"], **plot.variables())
        assert (replay.returncode, f"{failure['kind']}: " in replay.stdout) == (1, True), plot
