"""Compares the catalog with HIP's headers, and the tests with hip-tests and with the manual."""

import json
import os
import re
import shlex
import subprocess
from pathlib import Path

import pytest

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
HEADERS = """
#include <hip/hip_runtime.h>
#include <hip/hip_fp16.h>
#if __has_include(<hip/hip_bf16.h>)
#include <hip/hip_bf16.h>
#endif
"""
TYPE_NAMES = {"__half": "half", "__half2": "half2", "__hip_bfloat16": "bfloat16",
              "__hip_bfloat162": "bfloat162"}


def output(*command, text=None):
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout


def declared(source):
    """The global functions with 'atomic' in their names, each with the type that it points at."""
    dump = output(*shlex.split(os.environ["HIP_COMMAND"]), "-x", "hip", "--cuda-device-only",
                  "-std=c++20", "-fsyntax-only", "-Wno-unused-command-line-argument", "-Xclang",
                  "-ast-dump", "-Xclang", "-ast-dump-filter=tomic", "-", text=source)
    found = re.findall(r"^Dumping ([a-z]\w*):\nFunctionDecl .*? '[^(]*\(([^,)]*)", dump, re.M)
    # No wrapper takes a pointer to volatile yet, so one that did would count as new.
    pointees = ((name, first.replace("*", "").strip()) for name, first in found)
    return {(name, TYPE_NAMES.get(pointee, pointee)) for name, pointee in pointees}


@pytest.mark.skipif(not os.environ.get("HIP_COMMAND"), reason="there are no HIP headers")
def test_every_function_of_the_headers_is_in_the_catalog():
    listed = {tuple(line.split("\t")) for line in output(os.environ["LIST_FUNCTIONS"]).splitlines()}
    # The made-up function shows that a new one would be noticed.
    functions = declared(HEADERS + "__device__ int atomicNew(int* address, int value);")
    assert ("atomicCAS_system", "unsigned long long") in functions
    assert functions - listed == {("atomicNew", "int")}


def test_the_reports_map_has_the_catalogs_axes():
    axes = {}
    for line in output(os.environ["LIST_FUNCTIONS"], "axes").splitlines():
        axis, name = line.split("\t")
        axes.setdefault(axis, []).append(name)
    axes["operations"].append("fence")
    table = "scripts/lib/tables/catalog.json"
    assert json.loads((ROOT / table).read_text()) == axes, f"bring {table} up to date"


def test_the_names_of_hip_tests_select_tests():
    listing = output(os.environ["SUITE"], "--list-tests", "--verbosity", "quiet")
    names = [line for line in (HERE / "hip-tests-names.txt").read_text().splitlines()
             if not line.startswith("#")]
    assert len(names) > 100
    assert [name for name in names if name not in listing] == []


def test_every_test_says_what_it_is_for_and_where_it_stands():
    text = output(os.environ["SUITE"], "--level", "quick", "--describe", "*")
    tests = text.rstrip().split("\n\n")
    assert len(tests) > 4000
    for test in tests:
        source = re.search(r"^  source +(unit/\S+):\d+$", test, re.M)
        assert source and (ROOT / source[1]).is_file(), test
        assert re.search(r"^  purpose +\S", test, re.M), test
        assert re.search(r"^  cases +[1-9]", test, re.M), test


def test_the_manual_shows_the_standalone_tests_as_they_are():
    example = (ROOT / "unit/standalone/tickets.hip").read_text()
    manual = (ROOT / "docs/extending.md").read_text()
    assert example in manual
    [pinned] = re.findall(r"### Pinned memory.*?```cpp\n(.*?)```", manual, re.S)
    assert pinned in (ROOT / "unit/standalone/pinned_counter.hip").read_text()
