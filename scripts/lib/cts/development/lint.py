"""Runs the linters, each on the project's files of its kind."""

from __future__ import annotations

import os
import subprocess
from pathlib import Path

from cts.console import say
from cts.development import tidy
from cts.tools import SOURCE_DIR

_CODE_DIRS = (".ci", "examples", "include", "kernels", "known_bugs", "rtc_negative", "scripts",
              "sim", "src", "tests", "unit")
CLANG_FORMAT = "clang-format-22"
# Debian's linters are modules of Debian's Python, which need not be the first on PATH.
SYSTEM_PYTHON = "/usr/bin/python3"


def _files() -> list[Path]:
    return sorted(path.relative_to(SOURCE_DIR) for directory in _CODE_DIRS
                  for path in (SOURCE_DIR / directory).rglob("*") if path.is_file())


def _with_suffix(*suffixes: str) -> list[Path]:
    return [path for path in _files() if path.suffix in suffixes]


def _cpp_files(*suffixes: str) -> list[Path]:
    """The negative sources are wrong on purpose, and keep each expectation on its call's line."""
    return [path for path in _with_suffix(*suffixes) if path.parts[0] != "rtc_negative"]


def passes(*command: str | Path) -> bool:
    return subprocess.run(command, cwd=SOURCE_DIR).returncode == 0


def formatted_files() -> list[Path]:
    return _cpp_files(".cpp", ".hpp", ".h", ".hip")


def clang_format() -> bool:
    formatted = passes(CLANG_FORMAT, "--dry-run", "--Werror", *formatted_files())
    if not formatted:
        say("scripts/format fixes this")
    return formatted


def shellcheck() -> bool:
    scripts = [path for path in _with_suffix("")
               if (SOURCE_DIR / path).read_bytes().startswith(b"#!/usr/bin/env bash")]
    return passes("shellcheck", "--external-sources", *scripts, *_with_suffix(".sh"))


def flake8() -> bool:
    return passes(SYSTEM_PYTHON, "-m", "flake8", *_with_suffix(".py"))


def mypy() -> bool:
    sources = [path for path in _with_suffix(".py") if path.parts[0] != "tests"]
    return passes(SYSTEM_PYTHON, "-m", "mypy", *sources)


def clang_tidy(build_dir: Path) -> bool:
    tools_dir = Path(os.environ["tools_dir"])  # from lib/common.sh
    # Witnesses are made to provoke a compiler, and most compile only with their prelude.
    sources = [path for path in _cpp_files(".cpp", ".hip") if path.parts[0] != "known_bugs"]
    return tidy.clang_tidy(sources, build_dir, tools_dir / "clang-tidy")
