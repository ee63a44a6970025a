"""Runs a fixed sample of a library's own tests on hipsim, with weak memory.

This checks hipsim against code that was not written for it. Each PROGRAM is a
GoogleTest program, such as those of rocPRIM and hipCUB. Its tests are put in the
order of their names' hashes, and the sample is the first ones that neither skip
themselves nor pass without running a kernel. A test that needs a HIP call which
hipsim's own runtime lacks is run again on AMD's runtime.
"""

from __future__ import annotations

import hashlib
import re
import shlex
import subprocess
from argparse import Namespace
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from threading import Event

from cts.console import GREEN, RED, Parser, Refusal, clip, markdown_table, printable, say
from cts.tools import SOURCE_DIR, cores


@dataclass(frozen=True)
class Outcome:
    command: list[str]
    problem: str  # empty if it passed


def _command(options: Namespace, runtime: str, program: Path, *arguments: str) -> list[str]:
    # A library's kernels may loop over all their data, in waves that end only together.
    return [str(options.hipsim), "--arch", options.arch, "--runtime", runtime, "--memory", "weak",
            "--max-instructions", "1000000000", "--stats", "--",
            str(program.absolute()), *arguments]


def _run(command: list[str], seconds: float | None = None) -> tuple[int, str]:
    done = subprocess.run(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                          stderr=subprocess.STDOUT, text=True, errors="replace", timeout=seconds)
    return done.returncode, done.stdout


def names_in(listing: str) -> list[str]:
    """--gtest_list_tests prints each suite, with its tests indented below it."""
    names, suite = [], ""
    for indent, word in re.findall(r"^( {2})?([\w/]+\.?)(?:  # .*)?$", listing, re.MULTILINE):
        if not indent:
            suite = word
        elif "DISABLED_" not in suite + word:
            names.append(suite + word)
    return sorted(names, key=lambda name: hashlib.sha256(name.encode()).digest())


def run_test(options: Namespace, program: Path, name: str, runtime: str = "own") -> Outcome | None:
    """None if it tested nothing."""
    command = _command(options, runtime, program, f"--gtest_filter={name}")
    try:
        status, output = _run(command, options.timeout)
    except subprocess.TimeoutExpired:
        return Outcome(command, f"did not end in {options.timeout:g} s")
    if status == 0:
        ran = "[  PASSED  ] 1 test" in output and re.search(r"hipsim: [1-9]\d* wave instr", output)
        return Outcome(command, "") if ran else None
    if runtime == "own" and "--runtime rocm" in output:
        return run_test(options, program, name, "rocm")
    cause = re.search(r"^hipsim: \D.*|^.*: Failure\n.*", output, re.MULTILINE)
    return Outcome(command, " ".join(cause[0].split()) if cause else f"ended with status {status}")


def sample(program: Path, options: Namespace, stopped: Event) -> list[Outcome]:
    status, listing = _run(_command(options, "own", program, "--gtest_list_tests",
                                    f"--gtest_filter={options.filter}"))
    if status != 0:
        raise Refusal(f"cannot list the tests of {program}: {clip(listing.strip(), 400)}")
    outcomes: list[Outcome] = []
    for name in names_in(listing):
        if len(outcomes) == options.each or stopped.is_set():
            break
        if outcome := run_test(options, program, name):
            outcomes.append(outcome)
            if outcome.problem and not stopped.is_set():
                say(printable(f"{clip(outcome.problem, 300)}\n  {shlex.join(outcome.command)}"))
    return outcomes


def _row(name: str, outcomes: list[Outcome]) -> list[str]:
    passed = [outcome for outcome in outcomes if not outcome.problem]
    on_rocm = [outcome for outcome in passed if "rocm" in outcome.command]
    return [name, *(str(len(some)) for some in (outcomes, passed, on_rocm))]


def main(arguments: list[str]) -> int:
    parser = Parser("library-tests", __doc__, "It exits with 1 if any test did not pass.",
                    manual="docs/simulator.md")
    parser.add_argument("programs", metavar="PROGRAM", type=Path, nargs="+")
    parser.add_argument("--hipsim", type=Path, default=SOURCE_DIR / "build/bin/hipsim",
                        metavar="PATH", help="the simulator (default: build/bin/hipsim)")
    parser.add_argument("--arch", default="gfx942", help="the GPU to simulate (default: gfx942)")
    parser.add_argument("--each", type=int, default=12, metavar="N",
                        help="how many tests of each program to run (default: 12)")
    parser.add_argument("--filter", default="*", metavar="PATTERNS",
                        help="the tests to choose from, as for --gtest_filter (default: all)")
    parser.add_argument("--timeout", type=float, default=300, metavar="SECONDS",
                        help="the time limit for one test (default: 300)")
    options = parser.parse_args(arguments)

    stopped = Event()
    with ThreadPoolExecutor(cores()) as pool:
        try:
            samples = list(pool.map(lambda path: sample(path, options, stopped), options.programs))
        finally:
            stopped.set()
    outcomes = [outcome for each in samples for outcome in each]
    if not outcomes:
        raise Refusal("no test ran a kernel")
    say(markdown_table([["Program", "Tests", "Passed", "Of those, on AMD's runtime"],
                        *map(_row, (path.name for path in options.programs), samples),
                        _row("All", outcomes)]))
    return RED if any(outcome.problem for outcome in outcomes) else GREEN
