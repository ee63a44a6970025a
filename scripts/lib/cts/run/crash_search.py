"""Finds the kernels of a translation unit that crash the compiler.

The front end takes seconds and the back end milliseconds a kernel. So the unit is turned into IR
once for each architecture, and only the back end runs on small pieces of that.
"""

from __future__ import annotations

import hashlib
import os
import re
import shlex
import subprocess
from concurrent.futures import ThreadPoolExecutor
from typing import Sequence

# cts::TOPIC::NAME_kernel<key>
KERNEL_SYMBOL = r"_ZN3cts\d+[a-z]+\d+[a-z]+_kernel"
_KERNEL = re.compile(rf"^define [^\n]*@{KERNEL_SYMBOL}ILm(\d+)E[^\n]*\{{\n.*?^\}}\n",
                     re.MULTILINE | re.DOTALL)
_REFERENCE_TO_KERNELS = re.compile(
    rf"^(@llvm\.(compiler\.)?used |!nvvm\.annotations |\${KERNEL_SYMBOL}).*\n", re.MULTILINE)
_KERNEL_IN_METADATA = re.compile(rf"ptr @{KERNEL_SYMBOL}\w+")
_CRASHED_IN = re.compile(rf"(?:on function '@|In function: ){KERNEL_SYMBOL}ILm(\d+)E")
_ARCHITECTURE = re.compile(r"--(offload-arch|cuda-gpu-arch)=")
_CRASH = re.compile(r"PLEASE submit a bug report|Stack dump:|error in backend|LLVM ERROR"
                    r"|command failed (due to signal|with exit code (70|13[2-69]))")
_STOPPED = re.compile(r"unable to execute command: (Killed|Terminated|Interrupt)")
_CRASH_SIGNALS = (-4, -5, -6, -7, -8, -11)
_BUNDLING = ("--offload-compress", "--no-gpu-bundle-output")
_PIECE_SIZE = 16


class NotNarrowable(Exception):
    """The failure cannot be pinned on particular kernels."""


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]


def run(command: Sequence[str], text: str = "") -> subprocess.CompletedProcess[str]:
    # Symbolizing one crash takes longer than compiling a hundred kernels.
    environment = {**os.environ, "LLVM_DISABLE_SYMBOLIZATION": "1",
                   "LLVM_DISABLE_CRASH_REPORT": "1"}
    return subprocess.run(command, input=text, capture_output=True, text=True, errors="replace",
                          env=environment)


def was_stopped(result: subprocess.CompletedProcess[str]) -> bool:
    """By the user or for lack of memory, which is not the compiler's fault."""
    return bool(_STOPPED.search(result.stderr)) or (
        result.returncode < 0 and result.returncode not in _CRASH_SIGNALS)


def crashed(result: subprocess.CompletedProcess[str]) -> bool:
    return result.returncode != 0 and not was_stopped(result) and (
        result.returncode in _CRASH_SIGNALS or bool(_CRASH.search(result.stderr)))


def without(command: Sequence[str], flags: Sequence[str], options: Sequence[str]) -> list[str]:
    """Drops `flags`, and `options` with the argument that follows each."""
    kept = []
    arguments = iter(command)
    for argument in arguments:
        if argument in options:
            next(arguments, None)
        elif argument not in flags:
            kept.append(argument)
    return kept


def without_outputs(command: Sequence[str]) -> list[str]:
    return without(command, ("-c", "-MD", "-MMD"), ("-o", "-MF", "-MT"))


def _back_end_command(device_command: Sequence[str]) -> list[str]:
    """The compiler proper, as the driver would run it for the device, but reading IR."""
    jobs = run([*device_command, "-S", "-o", "-", "-###"]).stderr.splitlines()
    job = next((shlex.split(line) for line in jobs if '"-cc1"' in line), None)
    if job is None:
        raise NotNarrowable
    # The job ends with "-x hip SOURCE". The IR has the device libraries in it already.
    kept = without(job[:-3], ("-emit-llvm", "-emit-llvm-bc", "-S"), ("-mlink-builtin-bitcode",))
    return [*(flag for flag in kept if not flag.startswith("-flto")), "-S", "-x", "ir", "-"]


def _search_architecture(device_command: Sequence[str], known: set[int]) -> set[int]:
    back_end = _back_end_command(device_command)
    emit = [*device_command, "-S", "-emit-llvm", "-o", "-"]
    module = run(emit)
    if crashed(module):  # perhaps in the optimizer, which then has to run on the pieces
        module = run([*emit, "-Xclang", "-disable-llvm-passes"])
    else:
        back_end.append("-disable-llvm-passes")
    if module.returncode != 0:
        raise NotNarrowable

    kernels = {int(match[1]): re.sub(r" comdat\b(?!\()", "", match[0], count=1)
               for match in _KERNEL.finditer(module.stdout)}
    rest = _REFERENCE_TO_KERNELS.sub("", _KERNEL.sub("", module.stdout))
    rest = _KERNEL_IN_METADATA.sub("ptr null", rest)

    def complaint(keys: Sequence[int]) -> str | None:
        result = run(back_end, rest + "".join(kernels[key] for key in keys))
        # A piece that does not parse says nothing about its kernels.
        if was_stopped(result) or re.match(r"(<stdin>|-):\d+:\d+: error", result.stderr):
            raise NotNarrowable
        return result.stderr if result.returncode != 0 else None

    def culprits(keys: Sequence[int]) -> list[int]:
        said = complaint(keys) if keys else None
        if said is None:
            return []
        named = _CRASHED_IN.search(said)
        if named is None:
            return [key for key in keys if complaint([key]) is not None]
        return [int(named[1]), *culprits([key for key in keys if key != int(named[1])])]

    if complaint([]) is not None:
        raise NotNarrowable
    keys = sorted(kernels.keys() - known)
    pieces = [keys[start:start + _PIECE_SIZE] for start in range(0, len(keys), _PIECE_SIZE)]
    with ThreadPoolExecutor(min(4, os.cpu_count() or 1)) as pool:
        return {key for found in pool.map(culprits, pieces) for key in found}


def crashing_keys(command: Sequence[str]) -> list[int]:
    """The keys of the kernels that fail in the back end for any of the command's architectures."""
    architectures = [argument for argument in command if _ARCHITECTURE.match(argument)]
    common = without(without_outputs(command), [*architectures, *_BUNDLING], ())
    keys: set[int] = set()
    try:
        for architecture in architectures:
            keys |= _search_architecture([*common, architecture, "--cuda-device-only", "-w"], keys)
    except NotNarrowable:
        return []
    return sorted(keys)
