"""Runs hip-atomics-cts-bugs, which reads and judges the witnesses."""

from __future__ import annotations

import hashlib
import os
import shlex
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Sequence

from cts.console import Refusal
from cts.run.tree import Tree
from cts.tools import SOURCE_DIR, cores

_NAME = "hip-atomics-cts-bugs"


@dataclass(frozen=True)
class Bug:
    name: str
    summary: str
    trigger: str
    workaround: str
    report: str
    seen_in: str
    fixed_in: str
    targets: str
    needs: str
    audit: str


def _run(command: Sequence[str | Path]) -> str:
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True,
                              encoding="utf-8", errors="replace")
    except FileNotFoundError:
        raise Refusal(f"this needs a C++20 compiler, and there is no {command[0]}; "
                      "set CXX") from None
    if done.returncode != 0:
        raise Refusal(done.stderr.strip() or f"{command[0]} exited with {done.returncode}")
    return done.stdout


def _built_program() -> Path:
    """Without CMake and Catch2, which would take far longer than all the witnesses."""
    sources = sorted(path for folder in ("known_bugs", "utilities")
                     for path in (SOURCE_DIR / "src" / folder).glob("*.cpp"))
    headers = sorted([*SOURCE_DIR.glob("include/cts/*.hpp"),
                      *SOURCE_DIR.glob("src/known_bugs/*.hpp"),
                      *SOURCE_DIR.glob("include/cts/known_bugs/*.hpp")])
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sources + headers)).hexdigest()
    program = Path(os.environ["tools_dir"], "known-bugs", digest[:16], _NAME)  # from lib/common.sh
    if program.exists():
        return program
    program.parent.mkdir(parents=True, exist_ok=True)
    compiler = [*shlex.split(os.environ.get("CXX") or "c++"), "-std=c++20", "-pthread"]
    with tempfile.TemporaryDirectory(dir=program.parent) as scratch:
        def compile_one(source: Path) -> str:
            made = f"{scratch}/{source.stem}.o"
            _run([*compiler, f"-I{SOURCE_DIR / 'include'}", "-c", source, "-o", made])
            return made
        with ThreadPoolExecutor(cores()) as pool:
            objects = list(pool.map(compile_one, sources))
        _run([*compiler, *objects, "-o", f"{scratch}/{_NAME}"])
        Path(scratch, _NAME).replace(program)
    return program


def ask(*arguments: str, program: Path | None = None) -> list[list[str]]:
    """The fields of each line that it prints. src/known_bugs/main.cpp has its usage."""
    is_checkout = (SOURCE_DIR / "src").is_dir()
    program = program or (_built_program() if is_checkout
                          else Tree.of_these_scripts().path / "bin" / _NAME)
    return [line.split("\t") for line in _run([program, SOURCE_DIR, *arguments]).splitlines()]


def all_bugs(program: Path | None = None) -> list[Bug]:
    return [Bug(*fields) for fields in ask("describe", program=program)]
