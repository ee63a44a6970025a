"""Everything of the toolchain that synchronizes is tested, or left out for a reason.

scripts/matrix runs it in the rows that have the newest clang and the newest HIP. $TREE is a build.
The builtins are those of the newest clang on this machine, and the headers those
of the build.
"""

import json
import os
import re
import shlex
import subprocess
from fnmatch import fnmatchcase
from pathlib import Path

import inventory
import pytest

ROOT = Path(__file__).resolve().parent.parent.parent
TREE = Path(os.environ["TREE"])


def output(*command):
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


def left_out():
    manual = (ROOT / "docs/coverage.md").read_text()
    table = manual[manual.index("| Left out | Why |"):].partition("\n\n")[0]
    return [pattern for row in re.findall(r"^\| (`.*?) \| \w", table, re.M)
            for pattern in re.findall(r"`(.*?)`", row)]


@pytest.fixture(scope="module")
def unaccounted():
    """Each function under test has a tag."""
    tags = set(re.findall(r"\[(.*?)\]", output(TREE / "bin/hip-atomics-cts", "--list-tags")))
    patterns = left_out()
    return lambda names: sorted(name for name in set(names) - tags
                                if not any(fnmatchcase(name, pattern) for pattern in patterns))


@pytest.fixture(scope="module")
def newest():
    compilers = Path("/usr/lib").glob("llvm-*/bin/clang")
    return str(max(compilers, key=lambda path: int(path.parts[3].partition("-")[2])).resolve())


@pytest.fixture(scope="module")
def hip_command():
    """The build's paths and target, with HIP's own clang: a newer one can reject a declaration in
    the headers that no test uses."""
    commands = json.loads((TREE / "compile_commands.json").read_text())
    words = shlex.split(next(each["command"] for each in commands if each["file"].endswith(".hip")))
    return [Path(output("hipconfig", "--hipclangpath").strip(), "clang++"),
            *(word for word in words if re.match(r"--(rocm|hip|offload-arch)", word))]


def test_the_builtins(newest, unaccounted):
    found = inventory.builtins_of(newest)
    # The first is found by its IR alone, and the second has no IR that synchronizes.
    assert "__builtin_amdgcn_ds_append" in found and "__builtin_amdgcn_s_sleep" not in found
    assert {"__sync_swap", "__hip_atomic_load", "__builtin_amdgcn_fence"} <= found
    assert unaccounted(found) == []


def test_the_operators(newest, unaccounted):
    found = inventory.operators_of(newest)
    assert len(found) == len(inventory.OPERATORS)
    assert unaccounted(found) == []


def test_clangs_header(newest, unaccounted):
    found = inventory.header_functions_of(inventory.bare(newest, "gfx942"),
                                          "#include <gpuintrin.h>")
    assert "__gpu_sync_threads" in found
    assert unaccounted(found) == []


def test_hips_headers(hip_command, unaccounted):
    # The made-up function shows that a new one would be noticed, whatever its name.
    source = inventory.HEADERS + """
        __device__ inline void meet() {
          cooperative_groups::tiled_partition<16>(cooperative_groups::this_thread_block()).sync();
        }"""
    found = inventory.header_functions_of(hip_command, source)
    assert {"atomicAdd", "__syncthreads", "grid_group::sync"} <= found
    assert unaccounted(found) == ["meet"]
