"""Runs the suite on every toolchain, architecture and variant that the project tests.

Each combination is a row of the Markdown table that it prints. A row that was
green is not run again until the sources or its settings change, so an
interrupted run resumes. Once every row that can run on this machine has
results, the script also fails if every row skipped some test, or all the cases
from one file in unit/ or rtc_negative/.
"""

from __future__ import annotations

import fnmatch
import json
import os
import shlex
import subprocess
import time
from collections import Counter
from dataclasses import asdict, dataclass, field, replace
from operator import attrgetter
from pathlib import Path
from typing import Sequence

from cts.building.build import DEVELOPER_ARGUMENTS
from cts.building.devices import has_nvidia_gpu
from cts.console import GREEN, RED, Parser, Refusal, markdown_table, plural, say
from cts.development.fingerprint import fingerprint
from cts.development.matrix_rows import ROCM_OPTIONS, ROWS, Row
from cts.development.never_run import always_skipped, excuse_for
from cts.results.fields import Json
from cts.results.outcomes import VERDICTS
from cts.results.results_file import FILE_NAME, read_results
from cts.run.run_options import LEVELS
from cts.run.tree import Tree
from cts.tools import SCRIPTS_DIR, SOURCE_DIR

DEFAULT_DIR = SOURCE_DIR / "build-matrix"
_NOT_STARTED = "could not build or start"


@dataclass
class Outcome:
    result: str  # green, built, red, error, or why the row did not run
    ok: bool
    compiler: str = ""
    counts: dict[str, int] = field(default_factory=dict)
    seconds: int = 0
    fingerprint: str = ""


def select_rows(patterns: Sequence[str]) -> list[Row]:
    for pattern in patterns:
        if not fnmatch.filter((row.name for row in ROWS), pattern):
            raise Refusal(f"no row is named '{pattern}' (see --list)")
    return [row for row in ROWS if not patterns
            or any(fnmatch.fnmatch(row.name, pattern) for pattern in patterns)]


def build_directory(row: Row, directory: Path) -> Path:
    """Rows share their toolchain's directory, where only the kernels have to be rebuilt."""
    return directory / row.toolchain


def _device(row: Row) -> str:
    return "nvidia" if row.toolchain == "nvidia" else "sim"


def _rocm_prefix(row: Row, directory: Path) -> list[str]:
    if row.toolchain not in ROCM_OPTIONS:
        return []
    return [str(SCRIPTS_DIR / "current-rocm"), *ROCM_OPTIONS[row.toolchain],
            *(["--clang", str(row.clang)] if row.clang else []),
            "--share", str(directory)]


def in_toolchain(row: Row, directory: Path, command: Sequence[str]) -> list[str]:
    """`command`, with the row's ROCm and the tools that scripts/setup provides."""
    setup = shlex.join([str(SCRIPTS_DIR / "setup"), _device(row)])
    return [*_rocm_prefix(row, directory),
            "bash", "-ec", f'tools=$({setup}); eval "$tools"; exec "$@"', "-", *command]


def conform_command(row: Row, directory: Path) -> list[str]:
    return [
        *_rocm_prefix(row, directory),
        "env", f"CTS_ARCH={row.runs_on or ''}", str(SCRIPTS_DIR / "conform"),
        "--device", _device(row), "--arch", ",".join(row.built_for), "--variant", row.variant,
        "--level", row.level, "--fixed-is-failure",
        "--build-dir", str(build_directory(row, directory)),
        "--results-dir", str(directory / "rows" / row.name),
        *(["--runtime", row.runtime] if _device(row) == "sim" else []),
        *(["--compiler", f"clang++-{row.clang}"] if row.clang and not row.builds_with_clang
          else []),
        *([f"--compiler-flags={row.compiler_flags}"] if row.compiler_flags else []),
        *(["--target", row.targets] if row.targets else []),
        *([] if row.runs_on else ["--build-only"]),
        "--", *DEVELOPER_ARGUMENTS,
        "-DCTS_BUILD_HIPSIM_TESTS=OFF",  # scripts/check builds them apart, with sanitizers
        *([f"-DCMAKE_HIP_COMPILER=clang++-{row.clang}"] if row.builds_with_clang else []),
        *([f"-DCMAKE_HIP_FLAGS={row.flags}"] if row.flags else [])]


def _scan_is_as_expected(row: Row, directory: Path) -> bool:
    """A variant whose flag had no effect would pass without testing its code path."""
    command = ["env", f"CTS_ARCH={row.runs_on or ''}", "cmake", "--build",
               str(build_directory(row, directory)), "--target", "cts-check-scan"]
    check = subprocess.run(in_toolchain(row, directory, command),
                           stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    if check.returncode != 0:
        say("\n".join(check.stdout.splitlines()[-20:]))
    return check.returncode == 0


def _describe_compiler(toolchain: Json) -> str:
    runtime = f", HIP {toolchain['hip_version']}" if toolchain.get("hip_version") else ""
    return f"clang {toolchain.get('compiler_version', '?')}{runtime}"


def _results_file(row: Row, directory: Path) -> Path:
    return directory / "rows" / row.name / FILE_NAME


def _run(command: Sequence[str]) -> int:
    return subprocess.run(command, stdin=subprocess.DEVNULL).returncode


def _score_faults(row: Row, directory: Path) -> Outcome:
    """The fault left out needs the iterative scan, which this build lacks."""
    command = [str(SCRIPTS_DIR / "fault-score"), "--arch", str(row.runs_on).partition(":")[0],
               "--level", row.level, "--build-dir", str(build_directory(row, directory)),
               "--except", "ignored-lane-select",
               *(["--budget", "240"] if row.level == "quick" else [])]  # CI has a time limit
    if _run(conform_command(replace(row, runs_on=None), directory)) == GREEN:
        status = _run(in_toolchain(row, directory, command))
        if status in (GREEN, RED):
            return Outcome("green" if status == GREEN else "red", ok=status == GREEN)
    return Outcome(_NOT_STARTED, ok=False)


def _own_tests_pass(row: Row, directory: Path) -> bool:
    compiler = f"clang++-{row.clang}" if row.clang and not row.builds_with_clang else ""
    return GREEN == _run(in_toolchain(row, directory, [
        "env", f"TREE={build_directory(row, directory)}", f"ARCHITECTURE={row.runs_on}",
        f"CTS_COMPILER={compiler}", f"CTS_COMPILER_FLAGS={row.compiler_flags}",
        f"WHOLE_RUN={_results_file(row, directory).parent}", "python3", "-m", "pytest", "-q", "-rP",
        "-p", "no:cacheprovider", *(str(SOURCE_DIR / file) for file in row.then_tests)]))


def _execute(row: Row, directory: Path) -> Outcome:
    if row.scores_faults:
        return _score_faults(row, directory)
    results_file = _results_file(row, directory)
    results_file.unlink(missing_ok=True)  # the toolchain may fail before conform gets to do so
    status = _run(conform_command(row, directory))
    outcome = Outcome("green" if row.runs_on else "built", ok=True)
    if results_file.exists():
        results = read_results(results_file)
        outcome.compiler = _describe_compiler(results["toolchain"] or {})
        outcome.counts = results["counts"]
    if status != RED and outcome.counts.get("error"):
        return replace(outcome, result="error", ok=False)
    if status not in (GREEN, RED) or (row.runs_on and not outcome.counts):
        return Outcome(_NOT_STARTED, ok=False)
    if status == RED:
        return replace(outcome, result="red", ok=False)
    if _device(row) == "sim" and not row.clang and not _scan_is_as_expected(row, directory):
        return replace(outcome, result="red: the scan check failed", ok=False)
    if row.then_tests and not _own_tests_pass(row, directory):
        return replace(outcome, result=f"red: {' or '.join(row.then_tests)} failed", ok=False)
    return outcome


def _fingerprint_of(row: Row) -> str:
    return fingerprint(row, row.then_tests)


def _kept_outcome(row: Row, directory: Path) -> Outcome | None:
    try:
        return Outcome(**json.loads((directory / "rows" / row.name / "row.json").read_text()))
    except (OSError, ValueError, TypeError):
        return None


def _as_possible_here(row: Row) -> Row:
    lacks_gpu = row.toolchain == "nvidia" and not has_nvidia_gpu()
    return replace(row, runs_on=None) if lacks_gpu else row


def run_row(row: Row, directory: Path, resume: bool) -> Outcome:
    toolkit = os.environ.get("CUDAToolkit_ROOT") or os.environ.get("CUDA_PATH") or "/usr/local/cuda"
    if row.toolchain == "nvidia" and not os.path.isdir(toolkit):
        return Outcome("not built: no CUDA toolkit", ok=True)
    row = _as_possible_here(row)
    sources = _fingerprint_of(row)
    kept = _kept_outcome(row, directory)
    if resume and kept and kept.ok and kept.fingerprint == sources:
        say(f"{row.name} was {kept.result}, and nothing has changed since")
        return kept

    say(f"\n== {row.name}")
    row_directory = directory / "rows" / row.name
    row_directory.mkdir(parents=True, exist_ok=True)
    (row_directory / "row.json").unlink(missing_ok=True)
    start = time.monotonic()
    outcome = _execute(row, directory)
    outcome.seconds = round(time.monotonic() - start)
    outcome.fingerprint = sources
    (row_directory / "row.json").write_text(json.dumps(asdict(outcome)))
    return outcome


def _has_results(row: Row, directory: Path) -> bool:
    kept = _kept_outcome(row, directory)
    return kept is not None and bool(kept.counts) and kept.fingerprint == _fingerprint_of(row)


def _everything_runs_somewhere(directory: Path) -> bool:
    """Checks nothing, and is true, until every row that can run here has current results."""
    rows = [row for row in map(_as_possible_here, ROWS) if row.runs_on and not row.scores_faults]
    if missing := sum(not _has_results(row, directory) for row in rows):
        say("\nNot checked whether some test skips in every row: "
            f"no results for {plural(missing, 'row')}.")
        return True
    tests = (test for build in {build_directory(row, directory) for row in rows}
             for test in Tree(build).tests)
    skipped = always_skipped(
        (case for row in rows for case in read_results(_results_file(row, directory))["cases"]),
        dict(map(attrgetter("full_name", "source"), tests)))
    has_nvidia_row = any(row.toolchain == "nvidia" for row in rows)
    excuses = {name: excuse_for(name, has_nvidia_row) for name in skipped}
    for need, count in Counter(filter(None, excuses.values())).items():
        say(f"No row ran {plural(count, 'test')}, which would need {need}.")
    skipped = [name for name in skipped if not excuses[name]]
    say("\n  ".join(["\nThese skip in every row:", *skipped]) if skipped
        else "\nNo other test, scenario or negative source skips in every row.")
    return not skipped


def table(outcomes: Sequence[tuple[Row, Outcome]]) -> str:
    lines = [["Row", "Toolchain", "Target", "Variant", "Level", *VERDICTS, "Result"]]
    for row, outcome in outcomes:
        counts = [f"{outcome.counts.get(verdict, 0):,}" if outcome.counts else ""
                  for verdict in VERDICTS]
        lines.append([row.name, outcome.compiler or row.toolchain,
                      row.runs_on or ", ".join(row.built_for), row.variant.replace(",", ", "),
                      row.level if row.runs_on else "build only", *counts, outcome.result])
    return markdown_table(lines)


def main(arguments: list[str]) -> int:
    parser = Parser("matrix", __doc__, manual="CONTRIBUTING.md")
    parser.add_argument("rows", metavar="ROW", nargs="*",
                        help="a name from --list, or a pattern such as 'current-*'; default all")
    parser.add_argument("--list", action="store_true",
                        help="print the rows with their last results, and run nothing")
    parser.add_argument("--level", choices=LEVELS,
                        help="run at this level instead of each row's own")
    parser.add_argument("--again", action="store_true", help="also run rows that were green")
    parser.add_argument("--build-dir", metavar="DIR", type=Path, default=DEFAULT_DIR,
                        help="where to keep the builds and results; default build-matrix/")
    options = parser.parse_intermixed_args(arguments)
    directory = options.build_dir.resolve()
    rows = [_as_possible_here(replace(row, level=options.level or row.level))
            for row in select_rows(options.rows)]

    outcomes = []
    for row in rows:
        if options.list:
            outcome = _kept_outcome(row, directory) or Outcome("not run", ok=False)
            if outcome.fingerprint not in ("", _fingerprint_of(row)):
                outcome.result += ", before the last change"
        else:
            outcome = run_row(row, directory, resume=not options.again)
        outcomes.append((row, outcome))
    say("\n" + table(outcomes))
    if options.list:
        return GREEN
    covered = _everything_runs_somewhere(directory)
    return GREEN if covered and all(outcome.ok for _, outcome in outcomes) else RED
