"""Finds the clang and the ROCm that a build would use, as cmake/HipCompiler.cmake does."""

from __future__ import annotations

import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

from cts.console import Refusal


def _output_of(*command: str, **variables: str) -> str:
    return subprocess.run(command, env={**os.environ, **variables}, stdin=subprocess.DEVNULL,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True,
                          errors="replace").stdout


def _ask_hipcc(hipcc: str) -> tuple[str, list[str]]:
    said = _output_of(hipcc, "--offload-arch=gfx90a", "--cuda-device-only", "-S", "-###",
                      "-x", "hip", "/dev/null", HIPCC_VERBOSE="1")
    command = re.search(r"hipcc-cmd: +(.*)", said)
    compiler, *flags = shlex.split(command[1]) if command else [""]
    # Another compiler may have no device libraries of its own.
    return compiler, [
        *(flag for flag in flags if re.match("--(hip-version|rocm-path)=", flag)),
        *(f"--rocm-device-lib-path={folder}"
          for folder in re.findall(r'"([^"]+)/ockl.bc"', said)[:1])]


def _installed() -> tuple[str, list[str]]:
    root = Path(os.environ.get("ROCM_PATH") or "/opt/rocm")
    for clang in (root / "lib/llvm/bin/clang++", root / "llvm/bin/clang++"):
        if clang.exists():
            bitcode = root / "lib/llvm/amdgcn/bitcode"
            return str(clang), [f"--rocm-path={root}",
                                *[f"--rocm-device-lib-path={bitcode}"] * bitcode.is_dir()]
    hipcc = shutil.which(root / "bin/hipcc") or shutil.which("hipcc")
    return _ask_hipcc(str(hipcc)) if hipcc else ("", [])


def find_toolchain(named: str | None) -> tuple[str, list[str]]:
    """A clang, and the flags by which it finds ROCm."""
    compiler, flags = _installed()
    compiler = named or os.environ.get("HIPCXX") or compiler
    if not compiler:
        raise Refusal("there is no ROCm here; set ROCM_PATH, or name any clang with --compiler")
    path = shutil.which(compiler)
    if not path:
        raise Refusal(f"there is no compiler '{compiler}'")
    return _ask_hipcc(path) if path.endswith("hipcc") else (path, flags)


def banner_of(compiler: str) -> str:
    banner = re.search(".*clang version .*", _output_of(compiler, "--version"))
    if not banner:
        raise Refusal(f"{compiler} is not a clang, or does not start")
    return banner[0]
