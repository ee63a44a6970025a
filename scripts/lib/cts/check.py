"""Runs the project's linters, its tests of itself, and CI's rows of scripts/matrix.

With no STEP, runs them all. Installs what they need. One failing step does not stop the rest.
"""

from __future__ import annotations

import os
import subprocess
import time
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Callable, Dict

from cts import lint, matrix
from cts.console import GREEN, RED, Parser, Refusal, say
from cts.matrix_rows import CI_ROWS
from cts.tools import SOURCE_DIR, cores, first_error, run_logged, set_up

# A step returns whether it passed, or why it could not run here.
Steps = Dict[str, Callable[[], "bool | str"]]

# Its build directory also serves the self-tests and clang-tidy.
_FIRST_ROW = matrix.select_rows(CI_ROWS[:1])[0]


def _passes(*command: str | Path) -> bool:
    return subprocess.run(command, cwd=SOURCE_DIR).returncode == 0


def _build_everything(directory: Path) -> Path:
    build_dir = matrix.build_directory(_FIRST_ROW, directory)
    if not _passes(*matrix.conform_command(replace(_FIRST_ROW, runs_on=None), directory)):
        raise Refusal("the suite does not build")
    log = build_dir / "building.log"
    if not run_logged("building the self-tests",
                      ["cmake", "--build", build_dir, "--parallel", str(cores())], log, os.environ):
        raise Refusal(f"the self-tests do not build: {first_error(log)}")
    return build_dir


def _self_tests(directory: Path) -> bool:
    return _passes("ctest", "--test-dir", _build_everything(directory), "-L", "^selftest$",
                   "-j", str(cores()), "--output-on-failure", "--no-tests=error",
                   "--no-label-summary")


def _row(name: str, directory: Path) -> bool | str:
    outcome = matrix.run_row(matrix.select_rows([name])[0], directory, resume=False)
    return outcome.result if outcome.result.startswith("not built") else outcome.ok


def _steps(directory: Path) -> Steps:
    """The quick ones come first."""
    return {
        "clang-format": lint.clang_format,
        "shellcheck": lint.shellcheck,
        "flake8": lint.flake8,
        "mypy": lint.mypy,
        "pytest": lambda: _passes(lint.SYSTEM_PYTHON, "-m", "pytest", "-q"),
        "selftests": lambda: _self_tests(directory),
        **{name: partial(_row, name, directory) for name in CI_ROWS},
        "clang-tidy": lambda: lint.clang_tidy(_build_everything(directory)),
    }


def run_steps(steps: Steps) -> int:
    report = []
    for name, step in steps.items():
        say(f"\n==== {name}")
        start = time.monotonic()
        try:
            outcome = step()
        except (Refusal, OSError) as error:
            say(str(error))
            outcome = False
        word = "skipped" if isinstance(outcome, str) else "passed" if outcome else "failed"
        reason = f"  {outcome}" if word == "skipped" else ""
        report.append((word, f"{word:8}{time.monotonic() - start:6.0f} s  {name}{reason}"))
    say("\n" + "\n".join(line for _, line in report))
    words = [word for word, _ in report]
    skipped = f", {words.count('skipped')} skipped" if "skipped" in words else ""
    say(f"{words.count('passed')} passed, {words.count('failed')} failed{skipped}")
    return RED if "failed" in words else GREEN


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
    return run_steps({name: steps[name] for name in options.steps or steps})
