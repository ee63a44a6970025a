"""Configures, builds and runs the suite, and prints a summary.

A FILTER is a test's name or part of one, a tag, or a Catch2 filter such as
'Unit_atomicAdd_Positive - float'. The run takes what any filter selects.
"""

from __future__ import annotations

import argparse
import os
import re
import shutil
import tempfile
from pathlib import Path
from typing import Callable, Mapping

from cts import shards
from cts.build import VARIANTS, Build
from cts.console import GREEN, INTERRUPTED, RED, Parser, Refusal, say
from cts.devices import choose_device
from cts.filters import select_tests
from cts.listing import write_entries
from cts.results import read_results
from cts.run_directory import RunDirectory
from cts.tools import SOURCE_DIR, cores, first_error, run_logged, set_up

LEVELS = ("quick", "standard", "full")
_MAX_ITERATIONS = 1_000_000
_DEVICE_NAMES = {"rocm": "an AMD GPU", "sim": "hipsim, a simulator", "nvidia": "an NVIDIA GPU"}
_AMD_ARCHITECTURE = r"gfx[0-9][0-9a-z-]+(:[a-z]+[+-])*"
_NVIDIA_ARCHITECTURE = r"sm_[0-9]+[a-z]?"


def _matching(pattern: str, wanted: str) -> Callable[[str], str]:
    """Catches a typo before the build; the executable checks the limits."""
    def check(text: str) -> str:
        if not re.fullmatch(pattern, text):
            raise argparse.ArgumentTypeError(f"'{text}' is not {wanted}")
        return text
    return check


def _known_issues(text: str) -> str:
    if text == "none":
        return text
    path = os.path.abspath(text)
    if not os.path.isfile(path):
        raise argparse.ArgumentTypeError(f"there is no file '{text}'")
    if ":" in path:
        raise argparse.ArgumentTypeError(f"'{path}' has a colon, which separates these files")
    return path


def _shard(text: str) -> str:
    if not shards.is_shard(text):
        raise argparse.ArgumentTypeError(f"'{text}' is not {shards.WANTED}")
    return text


def _iterations(text: str) -> str:
    if not (re.fullmatch("[0-9]{1,9}", text) and 1 <= int(text) <= _MAX_ITERATIONS):
        raise argparse.ArgumentTypeError(
            f"'{text}' is not a whole number from 1 to {_MAX_ITERATIONS}")
    return text


def _compiler(text: str) -> str:
    """ctest runs the tests in another directory."""
    path = shutil.which(text)
    if not path:
        raise argparse.ArgumentTypeError(f"there is no program '{text}'")
    return os.path.abspath(path)


def _parse(arguments: list[str]) -> argparse.Namespace:
    parser = Parser("conform", __doc__, "Arguments after -- go to CMake.\n"
                    "Exit code: 0 green, 1 red, 2 nothing was tested.")
    add = parser.add_argument
    whole_number = _matching("[0-9]+", "a whole number")
    add("filters", metavar="FILTER", nargs="*")
    add("--device", choices=("auto", *_DEVICE_NAMES), default="auto",
        help="auto takes an AMD GPU, and hipsim only where there is none")
    add("--runtime", choices=("own", "rocm"), default=os.environ.get("CTS_RUNTIME") or None,
        help="simulate, with hipsim's own HIP runtime (default) or with AMD's above hipsim")
    add("--arch", default="",
        help="architectures to build for, with commas; hipsim runs the first, or $CTS_ARCH")
    variant = f"({'|'.join(VARIANTS)})"
    add("--variant", default="default",
        type=_matching(f"{variant}(,{variant})*", f"made of {', '.join(VARIANTS)}"),
        help=f"the compiler's code paths, with commas: {', '.join(VARIANTS)}")
    add("--level", choices=LEVELS, help="how much to run; default standard")
    add("--build-dir", metavar="DIR", type=Path, default=SOURCE_DIR / "build")
    add("--results-dir", metavar="DIR", type=Path,
        default=os.environ.get("CTS_RESULTS_DIR") or None,
        help="default: results in the build directory")
    add("--build-only", action="store_true", help="build, and run nothing")
    add("--known-issues", metavar="FILE|none", type=_known_issues, action="append",
        help="add a file of known issues, or leave out the project's")
    add("--require", metavar="TAG", action="append", help="a skip with this tag is red")
    add("--seed", metavar="N", type=whole_number, help="what every case's data derives from")
    add("-I", "--iterations", metavar="N", type=_iterations, help="seeds for each case")
    add("--device-index", metavar="N", type=whole_number, help="the GPU to test")
    add("-j", "--jobs", metavar="N", type=_matching("[1-9][0-9]*", "a whole number from 1"),
        help="tests at a time, each on a GPU of its own; default 1, on hipsim one for each core")
    add("--shard", metavar="I/N", type=_shard, default=os.environ.get("CTS_SHARD") or None,
        help="run one of N parts; scripts/merge joins their results")
    add("--compiler", metavar="PATH", type=_compiler,
        help="the clang whose output the lowering tests check")
    add("--target", metavar="ARCH", dest="targets", action="append", help="what they compile for")
    add("--deadline", metavar="S", type=_matching(r"[0-9]+(\.[0-9]+)?", "a number of seconds"),
        help="when a case counts as hung")
    add("--fixed-is-failure", action="store_const", const="1",
        help="a known issue that no longer occurs is red")
    end = arguments.index("--") if "--" in arguments else len(arguments)
    options = parser.parse_intermixed_args(arguments[:end])
    options.cmake_arguments = arguments[end + 1:]
    return options


def _architectures(text: str, device: str) -> list[str]:
    pattern, example = ((_NVIDIA_ARCHITECTURE, "sm_90") if device == "nvidia"
                        else (_AMD_ARCHITECTURE, "gfx942"))
    names = re.split("[,;]", text) if text else []
    for name in names:
        if not re.fullmatch(pattern, name):
            raise Refusal(f"unknown architecture '{name}'; the device {device} has "
                          f"names such as {example}")
    return names


def _test_variables(options: argparse.Namespace) -> dict[str, str]:
    """The executable's options, as the variables that reach it through ctest."""
    names = ("level", "iterations", "device_index", "known_issues", "require", "seed", "deadline",
             "fixed_is_failure", "shard", "compiler", "runtime")
    values = {f"CTS_{name.upper()}": getattr(options, name) for name in names}
    values["CTS_TARGETS"] = options.targets and ",".join(options.targets)
    values["CTEST_PARALLEL_LEVEL"] = options.jobs
    return {name: ":".join(value) if isinstance(value, list) else value
            for name, value in values.items() if value is not None}


def _ctest(build: Build) -> list[str]:
    return ["ctest", "--test-dir", str(build.directory), "-L", "^atomics$", "--no-label-summary",
            "--output-on-failure"]


def _check_that_tests_start(build: Build, scratch: Path, environment: Mapping[str, str]) -> None:
    """Tries one test, so that a bad option or device gives one message and not hundreds."""
    trial = RunDirectory(scratch)
    log = scratch / "ctest.log"
    run_logged("starting", [*_ctest(build), "-I", "1,1"], log,
               {**environment, "CTS_RESULTS_DIR": str(scratch), "CTS_LEVEL": "quick",
                "CTS_SHARD": ""})
    if trial.unfinished() or not trial.results.exists():
        raise Refusal(first_error(log))
    cases = read_results(trial.results)["cases"]
    if len(cases) == 1 and cases[0].get("kind") == "no-verdict":
        raise Refusal(cases[0]["message"])


def _run(build: Build, run: RunDirectory, environment: Mapping[str, str]) -> int:
    # A machine's other GPUs may be someone else's, so using them takes --jobs.
    jobs = environment.get("CTEST_PARALLEL_LEVEL") or str(cores() if build.device == "sim" else 1)
    run.begin(environment.get("CTS_SHARD", ""))
    try:
        passed = run_logged("testing", [*_ctest(build), "-j", jobs], run.path / "ctest.log",
                            {**environment, "CTS_RESULTS_DIR": str(run.path)})
        status = GREEN if passed else RED
    except KeyboardInterrupt:
        status = INTERRUPTED
    if run.unfinished():
        run.salvage()
        status = status or RED
    say(run.summary.read_text(encoding="utf-8").rstrip())
    return status


def main(arguments: list[str]) -> int:
    options = _parse(arguments)
    has_launcher = os.environ.get("CTS_LAUNCHER") or any(
        "CTS_LAUNCHER" in argument for argument in options.cmake_arguments)
    if options.runtime:
        if options.device not in ("auto", "sim"):
            raise Refusal(f"--runtime is hipsim's, and cannot go with --device {options.device}")
        options.device = "sim"
    device = choose_device(options.device, needs_gpu=not (options.build_only or has_launcher))
    build = Build(options.build_dir.resolve(), device, _architectures(options.arch, device),
                  options.variant, options.cmake_arguments)
    why = ": this machine has no AMD GPU" if (options.device, device) == ("auto", "sim") else ""
    say(f"Building for {_DEVICE_NAMES[device]}{why}")

    environment = {**set_up(device), **_test_variables(options)}
    build.configure(environment)
    build.build(environment)
    if options.build_only:
        say(f"Built for {_DEVICE_NAMES[device]}, in {build.directory}; nothing was run")
        return GREEN

    with tempfile.TemporaryDirectory(prefix="hip-atomics-cts-") as scratch:
        if options.filters:
            entries = Path(scratch, "entries.cmake")
            write_entries(select_tests(options.filters, build.executable), entries)
            environment["CTS_ENTRIES"] = str(entries)
        _check_that_tests_start(build, Path(scratch), environment)
        results_dir = options.results_dir or build.directory / "results"
        return _run(build, RunDirectory(results_dir.resolve()), environment)
