"""Runs the project's linters, its tests of itself, CI's rows of scripts/matrix and the fault score.

With no STEP, runs them all but hipsim-tsan. Installs what they need. One failing step does not stop
the rest.
"""

from __future__ import annotations

import os
import subprocess
import tempfile
import time
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Callable, Dict, Iterator

from cts.building.build import DEVELOPER_ARGUMENTS, Build
from cts.console import GREEN, RED, Parser, Refusal, say
from cts.development import layers, lint, matrix
from cts.development.lint import passes
from cts.development.matrix_rows import CI_ROWS
from cts.tools import SCRIPTS_DIR, cores, first_error, run_logged, set_up, stop

Steps = Dict[str, Callable[[], bool]]

# Its build directory also serves the self-tests.
_FIRST_ROW = matrix.select_rows(CI_ROWS[:1])[0]
_FAULT_ROW = matrix.select_rows(["current-gfx942-dpp-unsafe"])[0]
_ONLY_WHEN_NAMED = ("hipsim-tsan",)


def _build_everything(directory: Path) -> Path:
    build_dir = matrix.build_directory(_FIRST_ROW, directory)
    if not passes(*matrix.conform_command(replace(_FIRST_ROW, runs_on=None), directory)):
        raise Refusal("the suite does not build")
    log = build_dir / "building.log"
    if not run_logged("building the self-tests",
                      ["cmake", "--build", build_dir, "--parallel", str(cores())], log, os.environ):
        raise Refusal(f"the self-tests do not build: {first_error(log)}")
    return build_dir


def _self_tests(directory: Path) -> bool:
    return passes("ctest", "--test-dir", _build_everything(directory), "-L", "^selftest$",
                  "-j", str(cores()), "--output-on-failure", "--no-tests=error",
                  "--no-label-summary")


def _hipsim_tests(directory: Path, sanitizers: str, flags: str = "") -> bool:
    """Instrumented code is slow to optimize, and too slow to run unoptimized."""
    build = Build(directory, "sim", _FIRST_ROW.built_for, cmake_arguments=(
        *DEVELOPER_ARGUMENTS, "-DCTS_BUILD_SUITE=OFF", f"-DCTS_SANITIZERS={sanitizers}",
        f"-DCMAKE_CXX_FLAGS_RELEASE=-Og -g1 {flags}"))
    build.configure(os.environ)
    build.build(os.environ, ["hipsim-tests", "hipsim-fault-tests"])
    return passes("ctest", "--test-dir", directory / "tests/sim", "-j", str(cores()),
                  "--output-on-failure", "--no-tests=error", "--no-label-summary")


def _sanitized() -> bool:
    """The host code's own tests, without kernels, under ASan and UBSan."""
    return (passes("cmake", "--preset", "dev", "-DCTS_WARNINGS_AS_ERRORS=ON")
            and passes("cmake", "--build", "--preset", "dev", "--parallel", str(cores()))
            and passes("ctest", "--preset", "dev", "-j", str(cores())))


def _row(name: str, directory: Path) -> bool:
    return matrix.run_row(matrix.select_rows([name])[0], directory, resume=False).ok


def _faults(directory: Path) -> bool:
    """The fault left out needs the iterative scan, which CI has no time to build as well."""
    if not passes(*matrix.conform_command(replace(_FAULT_ROW, runs_on=None), directory)):
        raise Refusal("the suite does not build")
    command = [str(SCRIPTS_DIR / "fault-score"), "--arch", "gfx942", "--budget", "240",
               "--build-dir", str(matrix.build_directory(_FAULT_ROW, directory)),
               "--except", "ignored-lane-select"]
    return all(passes(*matrix.in_toolchain(_FAULT_ROW, directory, [*command, "--level", level]))
               for level in ("quick", "standard"))


def _rocm_runtime(directory: Path) -> bool:
    """The self-tests that the oldest ROCm has to skip."""
    if not passes(*matrix.conform_command(replace(_FAULT_ROW, runs_on=None), directory)):
        raise Refusal("the suite does not build")
    build_dir = str(matrix.build_directory(_FAULT_ROW, directory))
    return all(passes(*matrix.in_toolchain(_FAULT_ROW, directory, command)) for command in (
        ["cmake", "--build", build_dir, "--target", "hipsim-rocm-tests"],
        ["ctest", "--test-dir", build_dir, "-L", "^selftest$", "-R", "AMD's runtime",
         "--output-on-failure", "--no-tests=error", "--no-label-summary"]))


def _clang_tidy(directory: Path) -> bool:
    """Without precompiled headers, it also shows that each file includes what it needs."""
    build = Build(directory / "lint", "sim", cmake_arguments=(
        *DEVELOPER_ARGUMENTS, "-DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON"))
    build.configure(os.environ)
    return lint.clang_tidy(build.directory)


def _steps(directory: Path) -> Steps:
    """The quick ones come first, and pytest after the rows that set up the current ROCm."""
    return {
        "clang-format": lint.clang_format,
        "shellcheck": lint.shellcheck,
        "flake8": lint.flake8,
        "mypy": lint.mypy,
        "includes": layers.check,
        "sanitizers": _sanitized,
        "selftests": lambda: _self_tests(directory),
        "hipsim-asan": lambda: _hipsim_tests(directory / "hipsim-asan", "address,undefined"),
        # GCC warns of each fence, which TSan does not model.
        "hipsim-tsan": lambda: _hipsim_tests(directory / "hipsim-tsan", "thread", "-Wno-tsan"),
        **{name: partial(_row, name, directory) for name in CI_ROWS},
        "rocm-runtime": lambda: _rocm_runtime(directory),
        "faults": lambda: _faults(directory),
        "pytest": lambda: passes(lint.SYSTEM_PYTHON, "-m", "pytest", "-q"),
        "clang-tidy": lambda: _clang_tidy(directory),
    }


@contextmanager
def _in_idle_time(step: str, directory: Path) -> Iterator[Callable[[], bool]]:
    """Starts a step at the lowest priority, since others leave a core idle, and gives its end."""
    with tempfile.TemporaryFile("w+", errors="replace") as log, subprocess.Popen(
            ["nice", "-n", "19", SCRIPTS_DIR / "check", "--build-dir", directory, step],
            stdout=log, stderr=subprocess.STDOUT, text=True) as process:
        def finish() -> bool:
            process.wait()
            log.seek(0)
            say(log.read())
            return process.returncode == GREEN

        try:
            yield finish
        finally:
            stop(process)


def run_steps(steps: Steps) -> int:
    report = []
    failures = 0
    for name, step in steps.items():
        say(f"\n==== {name}")
        start = time.monotonic()
        try:
            passed = step()
        except (Refusal, OSError) as error:
            say(str(error))
            passed = False
        failures += not passed
        seconds = time.monotonic() - start
        report.append(f"{'passed' if passed else 'FAILED'}{seconds:6.0f} s  {name}")
    say("\n" + "\n".join(report))
    say(f"{len(steps) - failures} passed, {failures} failed")
    return RED if failures else GREEN


def main(arguments: list[str]) -> int:
    parser = Parser("check", __doc__, "steps:\n  " + "\n  ".join(_steps(matrix.DEFAULT_DIR)))
    parser.add_argument("steps", metavar="STEP", nargs="*")
    parser.add_argument("--build-dir", metavar="DIR", type=Path, default=matrix.DEFAULT_DIR)
    options = parser.parse_intermixed_args(arguments)
    steps = _steps(options.build_dir.resolve())
    for name in options.steps:
        if name not in steps:
            raise Refusal(f"unknown step '{name}'; the steps are {', '.join(steps)}")
    os.environ.update(set_up("checks"))
    if options.steps:
        return run_steps({name: steps[name] for name in options.steps})
    with _in_idle_time("clang-tidy", options.build_dir.resolve()) as steps["clang-tidy"]:
        return run_steps({name: steps[name] for name in steps if name not in _ONLY_WHEN_NAMED})
