"""Spoils the litmus kernels' machine code, and says which mutants fail on weak memory.

A mutant lacks one wait, invalidate, write-back or scope bit, wherever that has the same role in the
kernels of one scope. Workgroup scope is tried in the mode that spreads a block over compute units,
since only there is its code meant to matter.
"""

from __future__ import annotations

import argparse
import os
import re
import struct
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import Iterator, NamedTuple

FUNCTIONS = ("__hip_atomic_store", "__hip_atomic_fetch_add", "__builtin_amdgcn_fence")
# As key_of() in cts/abi/litmus_kernels.hpp has them, in the low byte of a kernel on global memory.
SCOPES = {"workgroup": 0x20, "agent": 0x40, "system": 0x50}
# clang 23 ignores the flag, and goes by the attribute.
SPLIT = " -mtgsplit -Xclang -default-function-attr -Xclang amdgpu-tg-split"
NO_OPERATION = struct.pack("<I", 0xbf800000)
NARROWER = {" glc": "", " dlc": "", " sc0": "", " sc1": "", " scope:SCOPE_SE": "",
            "SCOPE_DEV": "SCOPE_SE", "SCOPE_SYS": "SCOPE_DEV"}
NARROWEST_FIRST = ("", " glc", " glc dlc", " sc0", " sc1", " sc0 sc1", " scope:SCOPE_SE",
                   " scope:SCOPE_DEV", " scope:SCOPE_SYS")
KINDS = {"invalidate": r"buffer_\w*inv|global_inv", "write-back": r"buffer_wbl2|global_wb",
         "load": r"global_load", "store": r"global_store", "atomic": r"global_atomic",
         "branch": r"s_c?branch|s_endpgm"}
ACCESSES = ("load", "store", "atomic")
WAIT = r"s_wait(cnt vmcnt|cnt_vscnt|_loadcnt|_storecnt)"
STORES = r"vscnt|storecnt"
SEEDS = ("1", "2", "3")


class Instruction(NamedTuple):
    module: Path
    offset: int
    size: int
    text: str
    source: str  # the file's name

    @property
    def kind(self) -> str | None:
        return next((kind for kind, start in KINDS.items() if re.match(start, self.text)), None)

    @property
    def has_result(self) -> bool:
        return self.kind == "load" or (self.kind == "atomic"
                                       and bool(re.search(" glc| sc0|RETURN", self.text)))

    @property
    def name(self) -> str:
        return str(self.kind) if self.kind in ACCESSES else self.text.split()[0]

    @property
    def scope(self) -> str:
        """On an atomic, glc and sc0 only ask for the old value."""
        bits = r" (?:sc1|scope:\w+)" if self.kind == "atomic" else r" (?:glc|dlc|sc[01]|scope:\w+)"
        return "".join(re.findall(bits, self.text))

    @property
    def is_tested(self) -> bool:
        """Other accesses are of the payload, or bring the threads together."""
        if self.kind in ACCESSES:
            return self.source == "functions.inc"
        return self.kind in ("invalidate", "write-back")


def disassemble(module: Path, scope: str, llvm: Path) -> list[Instruction]:
    """The kernels of one scope."""
    listing = subprocess.check_output([llvm / "llvm-objdump", "-dl", module], text=True)
    headers = subprocess.check_output([llvm / "llvm-readelf", "-SW", module], text=True)
    (address, offset), = re.findall(r"\.text +PROGBITS +(\w+) (\w+)", headers)
    instructions = []
    wanted, source = False, ""
    for line in listing.splitlines():
        if kernel := re.match(r"\w+ <.*litmus_kernelILm(\d+)E", line):
            wanted = int(kernel[1]) & 0xff == SCOPES[scope]
        elif place := re.match(r"; (.*):\d+$", line):
            source = Path(place[1]).name
        elif wanted and (code := re.match(r"\t(.*?) *// (\w+):((?: [0-9A-F]{8})+)", line)):
            instructions.append(
                Instruction(module, int(code[2], 16) - int(address, 16) + int(offset, 16),
                            4 * len(code[3].split()), code[1], source))
    return instructions


def waits_in(code: list[Instruction]) -> Iterator[tuple[str, Instruction]]:
    """Each wait that the lowering rules require, with its role."""
    counts_stores = not any(re.search(STORES, each.text) for each in code)
    has_result = False
    for index, instruction in enumerate(code):
        has_result = instruction.has_result or (has_result and instruction.kind != "branch")
        if not re.match(WAIT, instruction.text):
            continue
        # Such a mutant may be stopped at the register's use, whatever the order of memory.
        guards = has_result and not re.search(STORES, instruction.text)
        has_result &= not guards
        following = next(later for later in code[index:] if later.kind)
        # From gfx10 on, the counter of loads has nothing else that needs a wait.
        is_idle = not guards and not counts_stores and not re.search(STORES, instruction.text)
        if following.is_tested and following.kind != "write-back" and not is_idle:
            counter = re.sub(r"\(.*| null.*| 0x.*|_dscnt.*", "", instruction.text)
            yield (f"no {counter} before {following.kind}"
                   + (", which a register needs too" if guards else "")), instruction


def mutants_of(code: list[Instruction]) -> dict[str, dict[Instruction, str]]:
    """For each role, the instructions that change, with their new text or none."""
    mutants: dict[str, dict[Instruction, str]] = defaultdict(dict)
    for role, wait in waits_in(code):
        mutants[role][wait] = ""
    tested = [instruction for instruction in code if instruction.is_tested]
    for instruction in tested:
        name, scope = instruction.name, instruction.scope
        # Narrower ones belong to the part of a chain of scopes that is within a workgroup.
        if scope != max((other.scope for other in tested if other.name == name),
                        key=NARROWEST_FIRST.index):
            continue
        if instruction.kind not in ACCESSES:
            mutants[f"no {name}{scope}"][instruction] = ""
        for bit, narrower in NARROWER.items():
            if bit in scope:
                role = f"{name}{scope} becomes {name}{scope.replace(bit, narrower)}"
                mutants[role][instruction] = instruction.text.replace(bit, narrower)
    return mutants


class Bench:
    """Runs the tests of one scope, on kernels that it keeps in a cache of its own."""

    def __init__(self, options: argparse.Namespace, scope: str, cache: Path) -> None:
        self.options = options
        splits = scope == "workgroup" and options.arch.startswith("gfx9")
        self.cache = cache / ("tgsplit" if splits else "default")
        self.flags = "-gline-tables-only" + (SPLIT if splits else "")
        # What a host thread sees depends on timing.
        others = "~[host]" if scope == "system" else "~[host]~[multigpu]"
        self.tests = ",".join(f"[memorder][{function}]{others}" for function in FUNCTIONS)

    def fate(self) -> str | None:
        """How the tests fail, or None if they pass with every seed."""
        return next(filter(None, map(self.fate_with_seed, SEEDS)), None)

    def fate_with_seed(self, seed: str) -> str | None:
        options = self.options
        run = subprocess.run(
            [options.hipsim, "--arch", options.arch, "--devices", "2", "--memory", "weak",
             "--seed", seed, "--", options.suite, "--seed", seed, "--compiler", options.compiler,
             "--compiler-flags", self.flags, "--level", "standard", "--known-issues", "none",
             "--abort", self.tests],
            env={**os.environ, "CTS_TOOLS_DIR": str(self.cache)}, stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT, text=True)
        if run.returncode == 0:
            return None
        for sign, fate in ("before the wait", "missing wait"), ("forbidden-outcome", "forbidden"):
            if sign in run.stdout:
                return fate
        sys.exit(f"the tests failed, but not for a mutant's reasons:\n{run.stdout[-2000:]}")

    def assemble(self, texts: list[str]) -> dict[str, bytes]:
        listing = subprocess.check_output(
            [self.options.llvm / "llvm-mc", "-triple=amdgcn", f"-mcpu={self.options.arch}",
             "-show-encoding"], input="\n".join(texts), text=True)
        return {text: bytes(int(byte, 16) for byte in encoding.split(","))
                for text, encoding in zip(texts, re.findall(r"encoding: \[(.*)\]", listing))}

    def fate_with(self, changes: dict[Instruction, str]) -> str | None:
        encodings = self.assemble([text for text in set(changes.values()) if text])
        sound = {module: module.read_bytes() for module in {each.module for each in changes}}
        for (module, offset, size, *_), text in changes.items():
            with module.open("r+b") as file:
                file.seek(offset)
                file.write(encodings[text] if text else NO_OPERATION * (size // 4))
        fate = self.fate()
        for module, contents in sound.items():
            module.write_bytes(contents)
        return fate


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("hipsim", type=Path)
    parser.add_argument("suite", type=Path)
    parser.add_argument("arch")
    parser.add_argument("compiler", help="a clang whose code passes the tests")
    parser.add_argument("llvm", type=Path, help="the directory of llvm-objdump and llvm-mc")
    parser.add_argument("--only", default="", metavar="REGEX", help="try only these mutants")
    options = parser.parse_args()
    fates = []
    with tempfile.TemporaryDirectory() as cache:
        for scope in SCOPES:
            bench = Bench(options, scope, Path(cache))
            if bench.fate():
                sys.exit("the tests fail without any mutant")
            code = [instruction for module in sorted(bench.cache.rglob("*.co"))
                    for instruction in disassemble(module, scope, options.llvm)]
            kinds = {each.kind for each in code if each.is_tested}
            if not kinds.issuperset({*ACCESSES, "invalidate"}):
                sys.exit(f"the kernels of {scope} scope are not recognised, or in the wrong mode")
            for role, changes in sorted(mutants_of(code).items()):
                if re.search(options.only, f"{scope}: {role}"):
                    fates.append(bench.fate_with(changes))
                    print(f"{fates[-1] or 'SURVIVES':<13} {scope}: {role}", flush=True)
    print(f"{len(fates) - fates.count(None)} of {len(fates)} mutants fail")


if __name__ == "__main__":
    main()
