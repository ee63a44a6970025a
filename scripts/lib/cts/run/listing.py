"""Asks the executable for its tests, and writes them as ctest entries."""

from __future__ import annotations

import json
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Iterable
from xml.etree import ElementTree

from cts.console import GREEN, Parser, Refusal
from cts.results.shards import key_of

TEST_LIST = "tests.json"


@dataclass(frozen=True)
class Test:
    """One Catch2 test: a name, with one type if it has types."""

    full_name: str
    tags: frozenset[str]

    @property
    def name(self) -> str:
        return entry_name(self.full_name)

    @property
    def hidden(self) -> bool:
        return "." in self.tags

    @property
    def uses_gpu(self) -> bool:
        return self.tags.isdisjoint(("negative", "lowering"))


def entry_name(full_name: str) -> str:
    """The ctest entry that runs a Catch2 test."""
    return full_name.partition(" - ")[0]


def _listing(executable: Path, catch2_filter: str, *options: str) -> str:
    listing = subprocess.run([str(executable), "--list-tests", *options, catch2_filter],
                             capture_output=True, text=True, errors="replace")
    if listing.returncode != 0:
        cause = (listing.stderr or listing.stdout).strip() or f"exit code {listing.returncode}"
        raise Refusal(f"{executable.name} cannot list '{catch2_filter}': {cause}")
    return listing.stdout


def list_names(executable: Path, catch2_filter: str) -> set[str]:
    """The full names alone, which take an eighth of the time."""
    return set(_listing(executable, catch2_filter, "--verbosity", "quiet").splitlines())


def list_tests(executable: Path, catch2_filter: str = "*") -> list[Test]:
    """The tests that a Catch2 filter selects. The default selects hidden ones too."""
    try:
        root = ElementTree.fromstring(_listing(executable, catch2_filter, "--reporter", "xml"))
    except ElementTree.ParseError as error:
        raise Refusal(f"{executable.name} does not list its tests as XML: {error}") from None
    return [Test(test.findtext("Name", ""),
                 frozenset(re.findall(r"\[(.*?)\]", test.findtext("Tags", ""))))
            for test in root.iter("TestCase")]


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
    for name, types in sorted(entries.items()):
        labels = {"atomics"}.union(*(test.tags for test in types)) - {"."}
        arguments = (name, filter_for(name, types, has_every_type=True), ";".join(sorted(labels)),
                     key_of(name), int(any(test.uses_gpu for test in types)))
        lines.append(f"cts_add_test({' '.join(f'[=[{text}]=]' for text in arguments)})\n")
    path.write_text("".join(lines), encoding="utf-8")


def read_tests(path: Path) -> list[Test]:
    return [Test(name, frozenset(tags)) for name, tags in json.loads(path.read_bytes()).items()]


def main(arguments: list[str]) -> int:
    parser = Parser("lib/run.py run.listing", __doc__)
    parser.add_argument("executable", type=Path)
    parser.add_argument("output", type=Path)
    options = parser.parse_args(arguments)
    tests = list_tests(options.executable)
    if not tests:
        raise Refusal(f"{options.executable} lists no tests")
    options.output.with_name(TEST_LIST).write_text(
        json.dumps({test.full_name: sorted(test.tags) for test in tests}))
    write_entries((test for test in tests if not test.hidden), options.output)
    return GREEN
