"""Compares the table of functions with the docs and HIP's headers, and the tests with hip-tests."""

import os
import re
import shlex
import subprocess
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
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
    pointees = ((name, re.sub(r"\*|\bvolatile\b", "", first).strip()) for name, first in found)
    return {(name, TYPE_NAMES.get(pointee, pointee)) for name, pointee in pointees}


class Coverage(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.table = output(os.environ["COVERAGE_TABLE"])
        rows = re.findall(r"^\| `(\w+)` \|.*?\| (.*?) \|", cls.table, re.M)
        cls.covered = {(name, type_) for name, types in rows for type_ in types.split(", ")}

    def test_the_docs_have_the_current_table(self):
        docs = (HERE.parent.parent / "docs" / "coverage.md").read_text()
        self.assertTrue(docs.endswith(self.table), "paste the output of cts-coverage-table")

    @unittest.skipUnless(os.environ.get("HIP_COMMAND"), "there are no HIP headers")
    def test_every_function_of_the_headers_is_covered(self):
        # The made-up function shows that a new one would be noticed.
        functions = declared(HEADERS + "__device__ int atomicNew(int* address, int value);")
        self.assertIn(("atomicCAS_system", "unsigned long long"), functions)
        self.assertEqual(functions - self.covered, {("atomicNew", "int")})

    def test_the_names_of_hip_tests_select_tests(self):
        listing = output(os.environ["SUITE"], "--list-tests", "--verbosity", "quiet")
        names = [line for line in (HERE / "hip-tests-names.txt").read_text().splitlines()
                 if not line.startswith("#")]
        self.assertGreater(len(names), 100)
        self.assertEqual([name for name in names if name not in listing], [])


if __name__ == "__main__":
    unittest.main()
