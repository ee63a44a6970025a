"""Runs fake_suite.cpp as a user runs the real suite, and reads what it leaves behind."""

import json
import os
import shlex
import subprocess
import tempfile
from pathlib import Path

from cts.results.attempts import cases_of
from cts.results.records import read_records

SUITE = os.environ["FAKE_SUITE"]
GREEN, RED, BAD_INPUT, ERROR, SKIPPED = 0, 1, 2, 2, 4


class Run:
    def __init__(self, process, record_dir):
        self.code = process.returncode
        self.record_dir = record_dir
        self.stdout = process.stdout
        self.stderr = process.stderr
        self.lines = [json.loads(line) for path in record_dir.glob("*.jsonl")
                      for line in path.read_bytes().decode("utf-8").splitlines()]
        self.cases = cases_of(read_records(record_dir), None)
        self.verdicts = [(case["case"], case["verdict"]) for case in self.cases]

    @property
    def failure(self):
        """The one case that failed."""
        [case] = [case for case in self.cases if case["verdict"] == "fail"]
        return case

    @property
    def last_line(self):
        return self.stdout.splitlines()[-1]


class FakeSuite:
    def __init__(self, scratch):
        self.scratch = scratch

    def shell(self, command, **variables):
        record_dir = Path(tempfile.mkdtemp(dir=self.scratch))
        environment = {name: value for name, value in os.environ.items()
                       if not name.startswith(("CTS_", "HIPSIM_"))}
        process = subprocess.run(
            f"ulimit -c 0; exec {command}", shell=True, cwd=self.scratch, timeout=60,
            env={**environment, "CTS_RECORD_DIR": str(record_dir), **variables},
            capture_output=True, encoding="utf-8", errors="replace")
        return Run(process, record_dir)

    def suite(self, *arguments, **variables):
        return self.shell(shlex.join([SUITE, *arguments]), **variables)

    def write(self, text, name="site.toml"):
        (self.scratch / name).write_bytes(text.encode("utf-8"))
        return name

    def issue(self, name="site.toml", **fields):
        """Options that add an entry for the test "fails". A field of None is left out."""
        entry = {"id": "site-1", "summary": "returns the new value", "evidence": "the ISA",
                 "tests": ["fails"], "kinds": ["wrong-return"], **fields}
        lines = [f"{key} = {json.dumps(value)}\n" for key, value in entry.items()
                 if value is not None]
        return "--known-issues", self.write("version = 1\n[[issue]]\n" + "".join(lines), name)
