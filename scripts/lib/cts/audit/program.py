"""Runs hip-atomics-cts-audit, which has the rules, and the other tools."""

from __future__ import annotations

import codecs
import os
import re
import subprocess
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Sequence

from cts.console import Refusal


@dataclass(frozen=True)
class Location:
    file: Path
    line: int
    column: int


@dataclass
class Finding:
    rule: str
    circumstance: str
    doubt: str  # why it may be harmless
    detail: str
    kernel: str
    source: list[Location] = field(default_factory=list)  # the innermost of inlined calls first
    code: list[tuple[str, list[Location]]] = field(default_factory=list)


@dataclass
class Result:
    """Of some of a file's code for one target."""
    file: Path
    target: str = ""
    compiler: tuple[str, ...] = ()  # with its flags; none for a binary
    has_code: bool = False
    findings: list[Finding] = field(default_factory=list)
    judged: int = 0
    not_judged: Counter[str] = field(default_factory=Counter)
    error: str = ""
    is_left_out: bool = False  # by --target


def output_of(command: Sequence[str | Path], given: str = "", directory: Path | None = None) -> str:
    done = subprocess.run(command, input=given, cwd=directory, capture_output=True,
                          encoding="utf-8", errors="replace")
    if done.returncode != 0:
        raise Refusal(done.stderr.strip() or f"{command[0]} ended with status {done.returncode}")
    return done.stdout


def _location(directory: str, file: str, line: str, column: str) -> Location:
    """LLVM's IR writes an unusual byte of a name as a backslash and two digits."""
    path = re.sub(rb"\\(\\|[0-9A-F]{2})",
                  lambda code: b"\\" if code[1] == b"\\" else codecs.decode(code[1], "hex"),
                  os.fsencode(os.path.join(directory, file)))
    return Location(Path(os.path.normpath(os.fsdecode(path))), int(line), int(column))


class Auditor:
    """src/audit/main.cpp has the program's usage."""

    def __init__(self, tree: Path) -> None:
        self._program = tree.resolve() / "bin/hip-atomics-cts-audit"
        if not self._program.is_file():
            raise Refusal(f"there is no {self._program}; name a build directory or an installed "
                          "tree with --tree")
        self.build_compiler, targets = output_of([self._program, "build"]).split("\n")[:2]
        self.build_targets = targets.split()

    def require_rules(self, target: str) -> None:
        output_of([self._program, "binary", target])

    def judge_disassembly(self, result: Result, text: str) -> None:
        self._read(result, output_of([self._program, "binary", result.target], text))

    def judge_source(self, result: Result, command: Sequence[str], directory: Path) -> None:
        self._read(result, output_of([self._program, "source", result.target, *command],
                                     directory=directory))

    @staticmethod
    def _read(result: Result, output: str) -> None:
        source: list[Location] = []
        for line in output.split("\n"):
            name, *fields = line.split("\t")
            if name == "finding":
                rule, circumstance, doubt, detail, kernel = fields
                source = []
                result.findings.append(Finding(rule, circumstance, doubt, detail, kernel, source))
            elif name == "code":
                source = []
                result.findings[-1].code.append((fields[0], source))
            elif name == "at":
                source.append(_location(*fields))
            elif name == "functions":
                result.has_code = int(fields[0]) > 0
            elif name == "judged":
                result.judged += int(fields[0])
            elif name == "not-judged":
                result.not_judged[fields[1]] += int(fields[0])
