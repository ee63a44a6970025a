"""Runs the linters, each on the project's files of its kind."""

from __future__ import annotations

import json
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from cts.console import say
from cts.tools import SOURCE_DIR, cores

_CODE_DIRS = (".ci", "examples", "include", "kernels", "rtc_negative", "scripts", "sim", "src",
              "tests", "unit")
CLANG_FORMAT = "clang-format-22"
# Debian's linters are modules of Debian's Python, which need not be the first on PATH.
SYSTEM_PYTHON = "/usr/bin/python3"
# The host pass sees device functions too. The macros stand in for names that HIP 5.2's headers use
# and clang 22 no longer has.
_TIDY_DEVICE_FLAGS = ("--cuda-host-only", "-nogpulib", "-Wno-unused-command-line-argument",
                      "-D__AMDGCN_WAVEFRONT_SIZE=64", "-D__llvm_amdgcn_rcp_f16=",
                      "-D__llvm_amdgcn_rcp_2f16=")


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


def _tidy_arguments(source: Path) -> list[str]:
    arguments = ["-Wno-error", "-Wno-unknown-warning-option", f"-I{SOURCE_DIR / 'include'}"]
    if source.suffix == ".hip":
        arguments += _TIDY_DEVICE_FLAGS
    return [f"--extra-arg={argument}" for argument in arguments]


def clang_tidy(build_dir: Path) -> bool:
    """Needs only a configured build. A source that it leaves out borrows a neighbour's flags."""
    database = json.loads((build_dir / "compile_commands.json").read_text())
    # A source that is compiled several times is checked once.
    commands = {entry["file"]: entry for entry in database}
    database_dir = build_dir / "clang-tidy"
    database_dir.mkdir(exist_ok=True)
    (database_dir / "compile_commands.json").write_text(json.dumps(list(commands.values())))

    def is_clean(source: Path) -> bool:
        tidy = subprocess.run(
            ["clang-tidy-22", "--quiet", "-p", database_dir, *_tidy_arguments(source),
             SOURCE_DIR / source], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        if tidy.returncode != 0:
            say(tidy.stdout)
        return tidy.returncode == 0

    with ThreadPoolExecutor(cores()) as pool:
        return all(list(pool.map(is_clean, _cpp_files(".cpp", ".hip"))))
