"""Runs the linters, each on the project's files of its kind."""

from __future__ import annotations

import json
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Sequence

from cts.console import say
from cts.tools import SOURCE_DIR, cores

_CODE_DIRS = (".ci", "include", "kernels", "rtc_negative", "scripts", "sim", "src", "tests", "unit")
# Debian's linters are modules of Debian's Python, which need not be the first on PATH.
SYSTEM_PYTHON = "/usr/bin/python3"


def _files() -> list[Path]:
    return sorted(path.relative_to(SOURCE_DIR) for directory in _CODE_DIRS
                  for path in (SOURCE_DIR / directory).rglob("*") if path.is_file())


def _with_suffix(*suffixes: str) -> list[Path]:
    return [path for path in _files() if path.suffix in suffixes]


def _passes(*command: str | Path) -> bool:
    return subprocess.run(command, cwd=SOURCE_DIR).returncode == 0


def clang_format() -> bool:
    # The negative sources keep each expectation on the line of its call, however long.
    files = [path for path in _with_suffix(".cpp", ".hpp", ".h", ".hip")
             if path.parts[0] != "rtc_negative"]
    return _passes("clang-format-22", "--dry-run", "--Werror", *files)


def shellcheck() -> bool:
    scripts = [path for path in _with_suffix("")
               if (SOURCE_DIR / path).read_bytes().startswith(b"#!/usr/bin/env bash")]
    return _passes("shellcheck", "--external-sources", *scripts, *_with_suffix(".sh"))


def flake8() -> bool:
    return _passes(SYSTEM_PYTHON, "-m", "flake8", *_with_suffix(".py"))


def mypy() -> bool:
    sources = [path for path in _with_suffix(".py") if path.parts[0] != "tests"]
    return _passes(SYSTEM_PYTHON, "-m", "mypy", *sources)


def _tidy_arguments(source: str) -> Sequence[str]:
    arguments = ["-Wno-error", "-Wno-unknown-warning-option"]
    if source.endswith(".hip"):
        # The host pass sees device functions too. The device libraries are another release's.
        arguments += ["--cuda-host-only", "-nogpulib"]
    return [f"--extra-arg={argument}" for argument in arguments]


def clang_tidy(build_dir: Path) -> bool:
    """Checks what the build compiles from the project's sources, with the headers they include."""
    database = json.loads((build_dir / "compile_commands.json").read_text())
    ours = {str(SOURCE_DIR / path) for path in _with_suffix(".cpp", ".hip")}
    # A source that is compiled several times is checked once.
    commands = {entry["file"]: entry for entry in database if entry["file"] in ours}
    database_dir = build_dir / "clang-tidy"
    database_dir.mkdir(exist_ok=True)
    (database_dir / "compile_commands.json").write_text(json.dumps(list(commands.values())))

    def is_clean(source: str) -> bool:
        tidy = subprocess.run(
            ["clang-tidy-22", "--quiet", "-p", str(database_dir), *_tidy_arguments(source), source],
            stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        if tidy.returncode != 0:
            say(tidy.stdout)
        return tidy.returncode == 0

    with ThreadPoolExecutor(cores()) as pool:
        clean = list(pool.map(is_clean, commands))
    return bool(clean) and all(clean)
