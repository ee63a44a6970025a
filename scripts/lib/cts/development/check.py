"""Checks the project itself, as CI does, and installs the tools for that.

It runs the linters, the self-tests, some rows of scripts/matrix and
scripts/fault-score. A step that fails does not stop the others. The matrix rows
and the steps 'faults' and 'rocm-runtime' are skipped if they have passed and
their sources have not changed since.
"""

from __future__ import annotations

import os
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Callable, Dict, Iterator, Sequence

from cts.building.build import DEVELOPER_ARGUMENTS, Build
from cts.console import GREEN, RED, Parser, Refusal, say
from cts.development import layers, lint, matrix
from cts.development.fingerprint import fingerprint
from cts.development.lint import passes
from cts.development.matrix_rows import CI_ROWS, FAULT_ROW, Row
from cts.tools import SCRIPTS_DIR, cores, first_error, run_logged, set_up, stop

Steps = Dict[str, Callable[[], bool]]

# Its build directory also serves the self-tests.
_FIRST_ROW = matrix.select_rows(CI_ROWS[:1])[0]
_QUICK_FAULTS = replace(FAULT_ROW, name=f"{FAULT_ROW.name}-quick", level="quick")
_ONLY_WHEN_NAMED = ("hipsim-tsan",)
# These run beside the other steps, with this niceness. The first two mostly wait, and one of
# pytest's tests needs the current ROCm. clang-tidy takes the time in which a core would be idle.
_BESIDE = {("current-rocm", "pytest"): 0, ("clang-tidy",): 19}
# Between them they have every kind of payload, seq_cst, release sequences and four threads.
_SAMPLE_OF_FAMILIES = ("S", "RWC", "4.2W", "CoRR")
_CTEST_OPTIONS = ("--output-on-failure", "--no-tests=error", "--no-label-summary")


def _build_suite(row: Row, directory: Path) -> Path:
    if not passes(*matrix.conform_command(replace(row, runs_on=None), directory)):
        raise Refusal("the suite does not build")
    return matrix.build_directory(row, directory)


def _build_everything(directory: Path) -> Path:
    build_dir = _build_suite(_FIRST_ROW, directory)
    log = build_dir / "building.log"
    # Building the self-tests would hide a program that scripts/conform leaves out.
    with tempfile.TemporaryDirectory() as tree:
        if not run_logged("installing", ["cmake", "--install", build_dir, "--prefix", tree], log,
                          os.environ):
            raise Refusal(f"what scripts/conform builds cannot be installed: {first_error(log)}")
    if not run_logged("building the self-tests",
                      ["cmake", "--build", build_dir, "--parallel", str(cores())], log, os.environ):
        raise Refusal(f"the self-tests do not build: {first_error(log)}")
    return build_dir


def _self_tests(directory: Path) -> bool:
    return passes("ctest", "--test-dir", _build_everything(directory), "-L", "^selftest$",
                  "-j", str(cores()), *_CTEST_OPTIONS)


def _hipsim_tests(directory: Path, sanitizers: str, flags: str = "") -> bool:
    """Instrumented code is slow to optimize, and too slow to run unoptimized."""
    build = Build(directory, "sim", _FIRST_ROW.built_for, cmake_arguments=(
        *DEVELOPER_ARGUMENTS, "-DCTS_BUILD_SUITE=OFF", f"-DCTS_SANITIZERS={sanitizers}",
        f"-DCMAKE_CXX_FLAGS_RELEASE=-Og -g1 {flags}"))
    build.configure(os.environ)
    build.build(os.environ, ["hipsim-tests", "hipsim-fault-tests"])
    return passes("ctest", "--test-dir", directory / "tests/sim", "-j", str(cores()),
                  *_CTEST_OPTIONS)


def _host_tests(directory: Path, sanitizers: str, target: str = "all", names: str = ".") -> bool:
    """The host code's own tests, without kernels."""
    return (passes("cmake", "--preset", "dev", "-B", directory, *DEVELOPER_ARGUMENTS,
                   "-DCTS_UNITY_BUILD=ON", f"-DCTS_SANITIZERS={sanitizers}")
            and passes("cmake", "--build", directory, "--parallel", str(cores()),
                       "--target", target)
            and passes("ctest", "--test-dir", directory, "-R", names, "-j", str(cores()),
                       *_CTEST_OPTIONS))


def _row(row: Row, directory: Path, resume: bool) -> bool:
    return matrix.run_row(row, directory, resume).ok


def _rocm_runtime(directory: Path, resume: bool) -> bool:
    """The self-tests that the oldest ROCm has to skip."""
    stamp = directory / "rocm-runtime.passed"
    sources = fingerprint(FAULT_ROW, ["tests/rocm/*"])
    if resume and stamp.exists() and stamp.read_text() == sources:
        say("it passed, and nothing has changed since")
        return True
    stamp.unlink(missing_ok=True)
    build_dir = str(_build_suite(FAULT_ROW, directory))
    passed = all(passes(*matrix.in_toolchain(FAULT_ROW, directory, command)) for command in (
        ["cmake", "--build", build_dir, "--target", "hipsim-rocm-tests"],
        ["ctest", "--test-dir", build_dir, "-L", "^selftest$", "-R", "AMD's runtime",
         *_CTEST_OPTIONS]))
    if passed:
        stamp.write_text(sources)
    return passed


def _memory_model(directory: Path) -> bool:
    """Only the current ROCm has herd7. Generating all the litmus tests would take minutes."""
    build_dir = str(_build_suite(FAULT_ROW, directory))
    return all(passes(*matrix.in_toolchain(FAULT_ROW, directory, command)) for command in (
        [str(SCRIPTS_DIR / "memory-model"), "check", *_SAMPLE_OF_FAMILIES],
        ["cmake", "--build", build_dir, "--target", "list-built-litmus-tests"],
        ["env", f"TREE={build_dir}", "pytest-3", "-q", "-p", "no:cacheprovider",
         "tests/memory_model"]))


def _manual(directory: Path) -> bool:
    """The tutorial's commands, and the report of the first row's whole run in a browser."""
    return _row(_FIRST_ROW, directory, resume=True) and passes(
        "env", f"TREE={matrix.build_directory(_FIRST_ROW, directory)}",
        f"WHOLE_RUN={directory / 'rows' / _FIRST_ROW.name}",
        lint.SYSTEM_PYTHON, "-m", "pytest", "-q", "tests/manual")


def _clang_tidy(directory: Path) -> bool:
    """It reads each file alone, and so also shows that the file includes what it needs."""
    build = Build(directory / "lint", "sim", cmake_arguments=(
        *DEVELOPER_ARGUMENTS, "-DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON", "-DCTS_UNITY_BUILD=OFF"))
    build.configure(os.environ)
    # CMake looks for new source files only when it builds or runs again, and nothing is built here.
    build.build(os.environ, ["rebuild_cache"])
    return lint.clang_tidy(build.directory)


def _steps(directory: Path, resume: bool = True) -> Steps:
    """The quick ones come first."""
    return {
        "clang-format": lint.clang_format,
        "shellcheck": lint.shellcheck,
        "flake8": lint.flake8,
        "mypy": lint.mypy,
        "includes": layers.check,
        "sanitizers": lambda: _host_tests(directory / "sanitizers", "address,undefined"),
        "pool-tsan": lambda: _host_tests(directory / "pool-tsan", "thread", "fake-suite",
                                         "Runner: threads"),
        "selftests": lambda: _self_tests(directory),
        "hipsim-asan": lambda: _hipsim_tests(directory / "hipsim-asan", "address,undefined"),
        # GCC warns of each fence, which TSan does not model.
        "hipsim-tsan": lambda: _hipsim_tests(directory / "hipsim-tsan", "thread", "-Wno-tsan"),
        **{row.name: partial(_row, row, directory, resume) for row in matrix.select_rows(CI_ROWS)},
        "manual": lambda: _manual(directory),
        "rocm-runtime": lambda: _rocm_runtime(directory, resume),
        "memory-model": lambda: _memory_model(directory),
        "faults": lambda: _row(_QUICK_FAULTS, directory, resume),
        "current-rocm": lambda: passes(SCRIPTS_DIR / "current-rocm", "true"),
        "pytest": lambda: passes(lint.SYSTEM_PYTHON, "-m", "pytest", "-q"),
        "clang-tidy": lambda: _clang_tidy(directory),
    }


@contextmanager
def _started(names: Sequence[str], niceness: int, directory: Path) -> Iterator[Callable[[], bool]]:
    """Starts steps in a process of their own, and gives the step that waits for their end."""
    with tempfile.TemporaryFile("w+", errors="replace") as log, subprocess.Popen(
            ["nice", "-n", str(niceness), SCRIPTS_DIR / "check", "--build-dir", directory, *names],
            stdin=subprocess.DEVNULL, stdout=log, stderr=subprocess.STDOUT, text=True) as process:
        def finish() -> bool:
            process.wait()
            log.seek(0)
            say(log.read())
            return process.returncode == GREEN

        try:
            yield finish
        finally:
            stop(process)


def _start_programs_faster(directory: Path) -> None:
    """The steps start Python and the compilers hundreds of times each."""
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ["PYTHONPYCACHEPREFIX"] = str(directory / "bytecode")
    # A heap that grows in large steps saves a compiler most of its page faults.
    os.environ.setdefault("GLIBC_TUNABLES", "glibc.malloc.hugetlb=1:glibc.malloc.top_pad=0x4000000")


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
    parser = Parser("check", __doc__, "steps:\n  " + "\n  ".join(_steps(matrix.DEFAULT_DIR)),
                    "CONTRIBUTING.md")
    parser.add_argument("steps", metavar="STEP", nargs="*",
                        help="a step from the list below; default all except hipsim-tsan")
    parser.add_argument("--build-dir", metavar="DIR", type=Path, default=matrix.DEFAULT_DIR,
                        help="where to keep the builds and results; default build-matrix/")
    parser.add_argument("--again", action="store_true",
                        help="also repeat steps that have passed, as after a toolchain update")
    options = parser.parse_intermixed_args(arguments)
    directory = options.build_dir.resolve()
    steps = _steps(directory, resume=not options.again)
    for name in options.steps:
        if name not in steps:
            raise Refusal(f"unknown step '{name}'; the steps are {', '.join(steps)}")
    os.environ.update(set_up("checks"))
    _start_programs_faster(directory)
    if options.steps:
        return run_steps({name: steps[name] for name in options.steps})
    for name in (*_ONLY_WHEN_NAMED, *(name for names in _BESIDE for name in names)):
        del steps[name]
    with ExitStack() as stack:
        for names, niceness in _BESIDE.items():
            steps[", ".join(names)] = stack.enter_context(_started(names, niceness, directory))
        status = run_steps(steps)
    return status
