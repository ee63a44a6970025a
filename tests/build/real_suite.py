"""Runs the real suite on hipsim, with a real clang behind a script."""

import json
import os
import shutil
import subprocess
from pathlib import Path

from cts.results.attempts import cases_of
from cts.results.records import read_records

TREE = Path(os.environ["TREE"])
CLANG = os.environ["REAL_COMPILER"]
ARCHITECTURE = os.environ["ARCHITECTURE"]
OR = "Unit___hip_atomic_fetch_or_Positive_Edge_Values - int"
WRAPPER = "Unit_atomicOr_Positive_Edge_Values - int"
MISCOMPILES = "-D__hip_atomic_fetch_or=__hip_atomic_fetch_xor"


def command(*arguments, architecture=ARCHITECTURE, memory="sequential"):
    return [TREE / "bin/hipsim", "--arch", architecture, "--memory", memory, "--",
            TREE / "bin/hip-atomics-cts", "--level", "quick", *arguments]


class Run:
    def __init__(self, scratch, *arguments, architecture=ARCHITECTURE, memory="sequential",
                 **variables):
        records = scratch / "records"
        shutil.rmtree(records, ignore_errors=True)
        done = subprocess.run(
            command("--record-dir", records, *arguments, architecture=architecture, memory=memory),
            env={**os.environ, "CTS_TOOLS_DIR": str(scratch / "my tools"), **variables},
            stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, timeout=100)
        self.code, self.output = done.returncode, done.stdout
        self.lines = [json.loads(line) for record in records.glob("*")
                      for line in record.read_text().splitlines()]
        self.cases = cases_of(read_records(records), None)

    def verdicts(self, test):
        return {case.get("reason") if case["verdict"] == "skip" else case["verdict"]
                for case in self.cases if case["test"] == test} - {"function-absent"}


def clang_behind(scratch, script):
    path = scratch / "my clang"
    path.write_text(f'#!/bin/sh\n{script}\nexec "{CLANG}" "$@"\n')
    path.chmod(0o755)
    return path


def clang_that(scratch, action, marker="register_keys"):
    """Takes the action when its source has the marker."""
    return clang_behind(scratch, f"""source=$(cat)
case $source in *{marker}*) {action};; esac
printf '%s\\n' "$source" | "{CLANG}" "$@"
exit""")
