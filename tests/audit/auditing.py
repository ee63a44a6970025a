"""Runs scripts/audit, and makes the sources, compilers and binaries that it is given."""

import os
import subprocess
import sys
from pathlib import Path

TREE = Path(os.environ["TREE"])
PROJECT = Path(__file__).resolve().parents[2]
KERNELS = Path(__file__).with_name("kernels.hip")
CLANG = "clang++-22"
WITHOUT_ROCM = ["-nogpuinc", "-nogpulib"]
CLEAN, FOUND, NOT_JUDGED = 0, 1, 2

SPOILER = """#!{python}
import re, subprocess, sys
done = subprocess.run([{clang!r}, *sys.argv[1:]], stdout=subprocess.PIPE)
sys.stdout.buffer.write(re.sub({old!r}, {new!r}, done.stdout))
sys.exit(done.returncode)
"""


def audit(*arguments, compiler=CLANG, flags="", **options):
    return subprocess.run(
        [PROJECT / "scripts/audit", "--tree", TREE, *(["--compiler", compiler] if compiler else []),
         "--compiler-flags", " ".join([*WITHOUT_ROCM, flags]), *arguments],
        capture_output=True, text=True, **options)


def spoiler(folder, old, new=b"", clang=CLANG):
    """A compiler that replaces a pattern in its output."""
    path = folder / "my clang"
    path.write_text(SPOILER.format(python=sys.executable, clang=clang, old=old, new=new))
    path.chmod(0o755)
    return path


def source(folder, code, name="own.hip"):
    (folder / name).write_text(KERNELS.read_text().partition("template")[0] + code)
    return folder / name


def build(file, output, targets, *flags):
    subprocess.run([CLANG, "-x", "hip", "-O3", *WITHOUT_ROCM, f"--offload-arch={targets}", *flags,
                    "-c", file, "-o", output], check=True)
    return output


def rules_in(run, severity="error"):
    return {line.rpartition("[")[2].rstrip("]") for line in run.stdout.splitlines()
            if f": {severity}: " in line}
