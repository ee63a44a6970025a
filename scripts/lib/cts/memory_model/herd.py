"""Asks herd7 what memory_model/hip.cat allows."""

from __future__ import annotations

import re
import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from typing import Dict, Sequence

from cts.console import Refusal
from cts.tools import SOURCE_DIR

MODEL_DIR = SOURCE_DIR / "memory_model"

# The final values, by names such as "1:r0" and "x". Text, since herd7 can answer with a symbol.
State = Dict[str, str]


@dataclass(frozen=True)
class Answer:
    states: list[State]
    can_hold: bool  # the condition is true in some execution, whatever its quantifier
    can_fail: bool
    flags: frozenset[str]  # such as "data-race"; with any of them, the test is undefined


def run_tool(*command: str | Path) -> str:
    if not shutil.which(command[0]):
        raise Refusal(f"{command[0]} is not on PATH; install herdtools7, or run this under "
                      "scripts/current-rocm")
    result = subprocess.run(command, capture_output=True, text=True)
    if result.returncode != 0:
        raise Refusal(f"{command[0]} failed: {result.stderr.strip()}")
    return result.stdout


def table_of(threads: Sequence[Sequence[str]]) -> str:
    """The threads' instructions, as the columns of a LISA test."""
    rows = [[f"P{number}" for number in range(len(threads))], *zip_longest(*threads, fillvalue="")]
    return "".join(" | ".join(row) + " ;\n" for row in rows)


def _answer_in(text: str) -> Answer:
    listing = re.search(r"^States \d+\n(.*?)^(?:Ok|No|Undef)$", text, re.MULTILINE | re.DOTALL)
    counts = re.search(r"^Observation \S+ \w+ (\d+) (\d+)$", text, re.MULTILINE)
    if not listing or not counts:
        raise Refusal(f"cannot read what herd7 printed:\n{text}")
    states = [dict(re.findall(r"\[?([\w:]+)\]?=([^;]+);", line))
              for line in listing[1].splitlines()]
    return Answer(states, counts[1] != "0", counts[2] != "0",
                  frozenset(re.findall(r"^Flag (\S+)", text, re.MULTILINE)))


def ask(tests: Sequence[str], only_condition: bool = False, coherent: bool = False
        ) -> list[Answer]:
    """Each test is LISA without its first line. Both options save much time. With `only_condition`
    only `can_hold` is answered, and `coherent` takes each location's coherence for granted."""
    if not tests:
        return []
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"{number}.litmus") for number in range(len(tests))]
        for file, test in zip(files, tests):
            file.write_text(f"LISA test{file.stem}\n{test}")  # herd7 skips a name that it has seen
        output = run_tool("herd7", "-exit", "true", "-bell", MODEL_DIR / "hip.bell",
                          "-cat", MODEL_DIR / "hip.cat",
                          *(("-speedcheck", "true") if only_condition else ()),
                          *(("-optace", "true") if coherent else ()), *files)
    answers = [_answer_in(text) for text in re.split(r"^Test ", output, flags=re.MULTILINE)[1:]]
    if len(answers) != len(tests):
        raise Refusal(f"herd7 answered for {len(answers)} of {len(tests)} tests")
    return answers
