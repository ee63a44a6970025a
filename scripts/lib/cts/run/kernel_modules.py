"""Compiles kernels into modules for the executable's --compiler, in parallel and with a cache.

usage: run.py run.kernel_modules DIRECTORY

DIRECTORY holds include/ and kernels/. Each line of the input has a topic, keys with spaces between
them, and the words of a command. Each line of the output has a topic, a key, its state, its symbol
or the compiler's complaint, and its module. Tabs separate the fields.
"""

from __future__ import annotations

import math
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from typing import Sequence

from cts.console import GREEN, Refusal
from cts.run.crash_search import KERNEL_SYMBOL, crashed, crashing_keys, digest, run, was_stopped
from cts.run.kernel_cache import Entries, Entry, KernelCache
from cts.tools import cores

# Starting the compiler costs as much as a few dozen kernels, and its time grows with the square of
# many hundreds.
_FEWEST_KEYS, _MOST_KEYS = 16, 400
_SYMBOL = re.compile(rf"{KERNEL_SYMBOL}ILm(\d+)E\w+".encode())
# Needs the device libraries, where the headers do.
_EMPTY_KERNEL = "__global__ void empty(unsigned* size) { size[threadIdx.x] = blockDim.x; }\n"

Result = subprocess.CompletedProcess[str]


def _complaint(result: Result) -> str:
    lines = [line for line in result.stderr.splitlines()
             if re.search("error: |LLVM ERROR|Assertion|Running pass", line)]
    # The last pass is the one that crashed. A function's name would keep equal causes apart.
    line = next((line for line in lines if "command failed" not in line), "")
    if "Running pass" in line:
        line = [line for line in lines if "Running pass" in line][-1].partition(" on ")[0]
    return " ".join(line.split())[:300] or f"exit status {result.returncode}"


class Group:
    """Kernels of one topic that take the same command."""

    def __init__(self, line: str, sources: Path, scratch: Path) -> None:
        self.topic, keys, *command = line.split("\t")
        self.keys = [int(key) for key in keys.split()]
        self._command = [*command, f"-I{sources / 'include'}", f"-I{sources / 'kernels'}"]
        self._include = f'#include "{self.topic}/kernel.hpp"\n'
        self._scratch = Path(tempfile.mkdtemp(dir=scratch))
        self.cache = KernelCache(command, run([*self._command, "-E", "-P", "-"],
                                              self._include).stdout)

    def _compile(self, text: str) -> tuple[Result, list[str], Path]:
        source = self._scratch / f"{digest(text)}.hip"
        module = source.with_suffix(".co")
        source.write_text(self._include + text, encoding="utf-8")
        command = [*self._command, "-o", str(module), str(source)]
        result = run(command)
        if was_stopped(result):
            raise Refusal(f"{command[0]} was killed, perhaps for lack of memory")
        result.stderr = result.stderr.replace(str(source), "kernels.hip")
        return result, command, module

    @cached_property
    def _obstacle(self) -> Entry | None:
        """What fails even without a kernel is not for any of them to answer for."""
        result = self._compile(_EMPTY_KERNEL)[0]
        if result.returncode == 0:
            return None
        if crashed(result):
            return Entry("crashed", _complaint(result))
        if "-nogpuinc" in self._command:
            raise Refusal(f"{self._command[0]} cannot compile the kernels: {_complaint(result)}")
        return Entry("unusable", _complaint(result))

    def build(self, keys: Sequence[int], searched: bool = False) -> Entries:
        if not keys:
            return {}
        arguments = ", ".join(f"{key}UL" for key in keys)
        result, command, module = self._compile(
            f'void use() {{ cts::{self.topic}::register_keys<{arguments}>(""); }}\n')
        if result.returncode == 0:
            # The names of a kernel's parameters and resources start with its own.
            matches = sorted(_SYMBOL.finditer(module.read_bytes()), key=lambda one: -len(one[0]))
            name = self.cache.keep(module)
            built = {int(one[1]): Entry("built", one[0].decode(), name) for one in matches}
            return {key: built.get(key, Entry("absent")) for key in keys}
        if self._obstacle:
            return dict.fromkeys(keys, self._obstacle)
        failure = Entry("crashed" if crashed(result) else "rejected", _complaint(result))
        if len(keys) == 1:
            return {keys[0]: failure}
        culprits = [] if searched else crashing_keys(command)
        if culprits:
            others = [key for key in keys if key not in culprits]
            return {**dict.fromkeys(culprits, failure), **self.build(others, True)}
        # The front end or the linker is at fault, and that search covers only what lies between.
        half = len(keys) // 2
        return {**self.build(keys[:half], True), **self.build(keys[half:], True)}

    def build_and_keep(self, keys: Sequence[int]) -> None:
        self.cache.add(self.build(keys))

    def pieces(self) -> list[list[int]]:
        known = self.cache.entries()
        missing = [key for key in self.keys if key not in known]
        count = max(math.ceil(len(missing) / _MOST_KEYS),
                    min(cores(), math.ceil(len(missing) / _FEWEST_KEYS)))
        return [missing[len(missing) * piece // count:len(missing) * (piece + 1) // count]
                for piece in range(count)]


def main(arguments: list[str]) -> int:
    with tempfile.TemporaryDirectory(prefix="hip-atomics-cts-") as scratch, \
            ExitStack() as locks, ThreadPoolExecutor(cores()) as pool:
        groups = list(pool.map(lambda line: Group(line, Path(arguments[0]), Path(scratch)),
                               sys.stdin.read().splitlines()))
        # One process compiles with all the cores, and the others then find its modules.
        caches = {group.cache.directory: group.cache for group in groups}
        for directory in sorted(caches):
            locks.enter_context(caches[directory].lock())
        pieces = [(group, piece) for group in groups for piece in group.pieces()]
        for job in [pool.submit(group.build_and_keep, piece) for group, piece in pieces]:
            job.result()
        for group in groups:
            entries = group.cache.entries()
            for key in group.keys:
                state, detail, module = entries[key]
                print(group.topic, key, state, detail, group.cache.directory / module, sep="\t")
    return GREEN
