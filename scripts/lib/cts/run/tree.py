"""A built or installed suite: its tests, and what ctest makes of them."""

from __future__ import annotations

import re
import subprocess
import tempfile
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Mapping, Sequence

from cts.console import Parser, Refusal
from cts.results.manifest import Manifest
from cts.run import listing
from cts.run.listing import Test
from cts.tools import SOURCE_DIR, first_error

_DATA_DIR = "share/hip-atomics-cts"
# These say where a run's files are or what it runs under, and not what it tests.
_PLACES = ("CTS_RESULTS_DIR", "CTS_RECORD_DIR", "CTS_TOOLS_DIR", "CTS_CRASH_CACHE_DIR",
           "CTS_LAUNCHER", "CTS_REPRODUCER", "CTS_THREADS")
_START_SECONDS = 120


@dataclass(frozen=True)
class Listing:
    numbers: dict[str, int]  # of the selected entries, the suite's and others
    command: list[str]  # the executable, under its launcher and hipsim
    shares_gpus: bool  # or each process has simulated ones of its own


@dataclass(frozen=True)
class Gpus:
    indices: list[int]
    all_peers: bool


def settings_in(environment: Mapping[str, str]) -> dict[str, str]:
    return {name: value for name, value in environment.items()
            if name.startswith("CTS_") and name not in _PLACES and value}


def cmake_text(text: object) -> str:
    fence = "=" * (max(map(len, re.findall("=+", str(text))), default=0) + 1)
    return f"[{fence}[{text}]{fence}]"


class Tree:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.executable = path / "bin" / "hip-atomics-cts"
        self._test_list = path / _DATA_DIR / "ctest" / listing.TEST_LIST

    @staticmethod
    def of_these_scripts() -> Tree:
        installed = SOURCE_DIR.match(_DATA_DIR)
        return Tree(SOURCE_DIR.parents[1] if installed else SOURCE_DIR / "build")

    @cached_property
    def tests(self) -> list[Test]:
        """With the hidden ones. None before the suite is built."""
        return listing.read_tests(self._test_list) if self._test_list.exists() else []

    def build(self) -> str:
        """Changes whenever the executable is made again."""
        status = self.executable.stat()
        return f"{status.st_size} bytes, modified at {status.st_mtime_ns}"

    def manifest(self, selection: Sequence[Test], environment: Mapping[str, str]) -> Manifest:
        required = {}
        for tag in filter(None, environment.get("CTS_REQUIRE", "").split(":")):
            tag = tag.removeprefix("[").removesuffix("]")
            required[tag] = [test.full_name for test in selection
                             if tag.lower() in map(str.lower, test.tags)]
            if not required[tag]:
                raise Refusal(f"no selected test has the required tag [{tag}]")
        return Manifest([test.full_name for test in selection], required=required,
                        build=self.build() if selection else "",
                        variables=settings_in(environment))

    def list_entries(self, options: Sequence[str], environment: Mapping[str, str],
                     label: str = "") -> Listing:
        return self._ask_ctest("entries", options, environment, label)

    def without_entries(self, environment: Mapping[str, str]) -> Listing:
        """The command alone, since adding the entries is most of what ctest would do."""
        return self._ask_ctest("command", (), environment, "")

    def _ask_ctest(self, wanted: str, options: Sequence[str], environment: Mapping[str, str],
                   label: str) -> Listing:
        """It runs in a directory that keeps it off the logs of a run in the tree."""
        with tempfile.TemporaryDirectory(prefix="hip-atomics-cts-") as scratch:
            Path(scratch, "CTestTestfile.cmake").write_text(
                f"set(cts_describe {wanted})\nset(cts_level_labels {label})\n"
                f"subdirs({cmake_text(self.path)})\n", encoding="utf-8")
            # Presets are in the source directory.
            ctest = subprocess.run(
                [environment.get("CMAKE_CTEST_COMMAND", "ctest"), *options, "--test-dir", scratch,
                 "-N"], cwd=SOURCE_DIR if "--preset" in options else self.path, env=environment,
                stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace")
            said = dict(re.findall(r"^(cts_\w+)=(.*)$", ctest.stdout, re.MULTILINE))
            if "cts_command" not in said:
                Path(scratch, "log").write_text(ctest.stdout, encoding="utf-8")
                raise Refusal(first_error(Path(scratch, "log")))
        entries = re.findall(r"^ *Test +#(\d+): (.*)$", ctest.stdout, re.MULTILINE)
        return Listing({name: int(number) for number, name in entries},
                       said["cts_command"].split(";"), said["cts_shares_gpus"] == "ON")


def last_words(output: str,
               otherwise: str = "the process ended without a verdict or a message") -> str:
    lines = [line for line in output.splitlines()
             if line.strip() and not line.startswith(("hip-atomics-cts ", "gate: "))]
    return "\n".join(lines[-3:]) or otherwise


def try_to_start(command: Sequence[str], environment: Mapping[str, str], needs_gpu: bool) -> Gpus:
    """A bad option or device gives one message here, and not a failure for each test."""
    try:
        trial = subprocess.run([*command, "--list-gpus"], env=environment, stdin=subprocess.DEVNULL,
                               stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True,
                               errors="replace", timeout=_START_SECONDS)
    except subprocess.TimeoutExpired:
        raise Refusal(f"the suite did not start within {_START_SECONDS} s") from None
    lines = trial.stdout.splitlines()
    if trial.returncode != 0 and (needs_gpu or "no gpu" not in lines):
        raise Refusal(last_words("\n".join(line for line in lines if line != "no gpu")))
    return Gpus([int(index) for index in re.findall(r"^gpu (\d+)$", trial.stdout, re.MULTILINE)],
                "all are peers" in lines)


def add_tree_option(parser: Parser, purpose: str) -> None:
    parser.add_argument("--tree", metavar="DIR", type=Path, default=Tree.of_these_scripts().path,
                        help=f"the build directory or installed tree {purpose}; default the one "
                        "that this script is installed in, or else build/")
