"""Asks the executable for its tests, and writes them as ctest entries."""

from __future__ import annotations

import json
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Iterable

from cts.console import GREEN, Parser, Refusal
from cts.tables import GATE

TEST_LIST = "tests.json"


@dataclass(frozen=True)
class Test:
    """One Catch2 test: a name, with one type if it has types."""

    full_name: str
    tags: frozenset[str]
    source: str = ""
    shard_key: int = 0

    @property
    def name(self) -> str:
        return entry_name(self.full_name)

    @property
    def hidden(self) -> bool:
        return "." in self.tags

    @property
    def uses_gpu(self) -> bool:
        return self.tags.isdisjoint(GATE["topics_without_gpu"])

    def is_in(self, shard: str) -> bool:
        index, total = map(int, shard.split("/"))
        return self.shard_key % total + 1 == index


def entry_name(full_name: str) -> str:
    """The ctest entry that runs a Catch2 test."""
    return full_name.partition(" - ")[0]


def _listing(executable: Path, *options: str) -> str:
    listing = subprocess.run([str(executable), *options], capture_output=True, text=True,
                             errors="replace")
    if listing.returncode != 0:
        cause = (listing.stderr or listing.stdout).strip() or f"exit code {listing.returncode}"
        raise Refusal(f"{executable.name} cannot list '{options[-1]}': {cause}")
    return listing.stdout


def list_names(executable: Path, catch2_filter: str) -> set[str]:
    """The full names of the tests that a Catch2 filter selects."""
    return set(_listing(executable, "--list-tests", "--verbosity", "quiet",
                        catch2_filter).splitlines())


def list_tests(executable: Path) -> list[Test]:
    """With the hidden ones."""
    return _tests_in(_listing(executable, "--list-json"))


def exact_filter(name: str) -> str:
    return re.sub(r'([\\,\[\]~"])', r"\\\1", name)


def filter_for(name: str, types: list[Test], has_every_type: bool) -> str:
    """One name may be a prefix of another. Catch2 tries each pattern on every test, slowly."""
    if has_every_type and all(test.full_name != name for test in types):
        return f"{exact_filter(name)} - *"
    return ",".join(exact_filter(test.full_name) for test in types)


def write_entries(tests: Iterable[Test], path: Path) -> None:
    """Writes a call of cts_add_test (see register.cmake) for each name."""
    entries: dict[str, list[Test]] = {}
    for test in tests:
        entries.setdefault(test.name, []).append(test)
    lines = []
    # Managed memory has hung some GPUs, so those tests come last.
    for name, types in sorted(entries.items(),
                              key=lambda entry: ("managed" in entry[1][0].tags, entry[0])):
        labels = {"atomics"}.union(*(test.tags for test in types)) - {"."}
        arguments = (name, filter_for(name, types, has_every_type=True), ";".join(sorted(labels)),
                     types[0].shard_key, int(any(test.uses_gpu for test in types)))
        lines.append(f"cts_add_test({' '.join(f'[=[{text}]=]' for text in arguments)})\n")
    path.write_text("".join(lines), encoding="utf-8")


def _tests_in(text: str) -> list[Test]:
    return [Test(test["full_name"], frozenset(test["tags"]), test["source"], test["shard_key"])
            for test in json.loads(text)]


def read_tests(path: Path) -> list[Test]:
    return _tests_in(path.read_text(encoding="utf-8"))


def main(arguments: list[str]) -> int:
    parser = Parser("lib/run.py run.listing", __doc__)
    parser.add_argument("executable", type=Path)
    parser.add_argument("output", type=Path)
    options = parser.parse_args(arguments)
    listed = _listing(options.executable, "--list-json")
    tests = _tests_in(listed)
    if not tests:
        raise Refusal(f"{options.executable} lists no tests")
    options.output.with_name(TEST_LIST).write_text(listed, encoding="utf-8")
    write_entries((test for test in tests if not test.hidden), options.output)
    return GREEN
