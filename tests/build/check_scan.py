"""Shows from the built code objects that the lane-mask kernels reach the atomic optimizer.

usage: check_scan.py none|iterative|dpp COMPILER ARCHITECTURE,... SCAN_KERNELS OBJECT...

CTS_ARCH limits the check to one of the architectures.
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

OPERATIONS_TIMES_SPACES = 7 * 2


def output(*command, text=None):
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True,
                          check=True).stdout


class Tools:
    """The compiler's own, which know its bundles and its instructions."""

    def __init__(self, compiler):
        directory = Path(compiler).resolve().parent
        self.objcopy = directory / "llvm-objcopy"
        self.bundler = directory / "clang-offload-bundler"
        self.objdump = directory / "llvm-objdump"

    def has_device_code(self, host_object):
        """A file has none if this release lacks all of its functions."""
        return ".hip_fatbin" in output(self.objdump, "--section-headers", host_object)

    def code_object(self, host_object, architecture, path):
        bundle = path.with_suffix(".bundle")
        output(self.objcopy, f"--dump-section=.hip_fatbin={bundle}", host_object, os.devnull)
        output(self.bundler, "--unbundle", "--type=o", f"--input={bundle}", f"--output={path}",
               f"--targets=hipv4-amdgcn-amd-amdhsa--{architecture}")

    def symbols(self, code_object):
        table = output(self.objdump, "--syms", code_object)
        return {int(key): symbol for symbol, key
                in re.findall(r" (_ZN3cts6values13atomic_kernelILm(\d+)E\w+)$", table, re.M)}

    def code(self, code_object, symbols):
        listing = output(self.objdump, "--disassemble-symbols=" + ",".join(symbols), code_object)
        pieces = re.split(r"^[0-9a-f]+ <(_Z\w+)>:$", listing, flags=re.MULTILINE)
        return dict(zip(pieces[1::2], pieces[2::2]))


def scan_in(code):
    if re.search(r"row_(shr|xmask):", code):
        return "dpp"
    # v_readlane alone may only be reloading a spilled register; the loop also finds a set bit.
    if "v_readlane_b32" in code and re.search(r"s_ff1_i32|[sv]_ctz_i32|v_ffbl_b32", code):
        return "iterative"
    return "none"


def scans(tools, architecture, scan_kernels, objects):
    """Yields the operation, space, description and scan of each kernel that could have one."""
    with tempfile.TemporaryDirectory() as scratch:
        code_object = Path(scratch, "kernels.co")
        for host_object in filter(tools.has_device_code, objects):
            tools.code_object(host_object, architecture, code_object)
            symbols = tools.symbols(code_object)
            described = output(scan_kernels, text=" ".join(map(str, symbols)))
            kernels = [line.split("\t") for line in described.splitlines()]
            if kernels:
                code = tools.code(code_object, [symbols[int(kernel[0])] for kernel in kernels])
            for key, operation, space, name in kernels:
                yield operation, space, f"{name}, key {key}", scan_in(code[symbols[int(key)]])


def check(expected, architecture, kernels):
    wrong = [(name, space, scan) for _, space, name, scan in kernels if scan != expected]
    for name, space, scan in wrong[:10]:
        print(f"{architecture}: {name}, {space}: the scan is {scan}, not {expected}")
    print(f"{architecture}: {len(kernels) - len(wrong)} of {len(kernels)} kernels "
          f"have the scan '{expected}'")
    covered = len({kernel[:2] for kernel in kernels})
    if covered != OPERATIONS_TIMES_SPACES:
        print(f"{architecture}: only {covered} pairs of operation and space have such a kernel")
    return not wrong and covered == OPERATIONS_TIMES_SPACES


def main(expected, compiler, architectures, scan_kernels, *objects):
    tools = Tools(compiler)
    passed = [check(expected, architecture, list(scans(tools, architecture, scan_kernels, objects)))
              for architecture in (os.environ.get("CTS_ARCH") or architectures).split(",")]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
