"""Runs before ctest's tests: takes the results directory and writes the manifest.

Prints CMake code, which begin.cmake runs.
"""

from __future__ import annotations

import os
from dataclasses import replace
from pathlib import Path
from typing import Iterable, Mapping

from cts.console import GREEN, Parser, Refusal, say
from cts.ctest import ctest_log, ctest_options
from cts.ctest.ctest_end import BEGUN_BY, keep_failures
from cts.ctest.ctest_options import LEVEL_LABELS
from cts.results import judge, shards
from cts.results.attempts import cases_of
from cts.results.manifest import Manifest, read_manifest
from cts.results.outcomes import is_error, is_red
from cts.results.records import read_records
from cts.results.run_directory import RunDirectory
from cts.run.filters import topics_in
from cts.run.listing import Test, entry_name
from cts.run.tree import Listing, Tree, cmake_text, settings_in, try_to_start


def _known_issues(paths: str, started_in: str) -> str:
    """ctest has left the directory in which the user typed a relative path."""
    def find(path: str) -> str:
        typed = Path(started_in, path)
        return str(typed) if path not in ("", "none") and typed.exists() else path
    return ":".join(map(find, paths.split(":")))


class _Beginning:
    def __init__(self, tree: Tree, run: RunDirectory, started_in: str) -> None:
        self.started_in = started_in
        self.tree = tree
        self.run = run
        self.options = ctest_options.of_process(os.getppid())
        self.label = ""
        self.environment = dict(os.environ)
        self.failed_log = tree.path / "Testing/Temporary/LastTestsFailed.log"

    def _list(self, options: list[str], **variables: str) -> Listing:
        return self.tree.list_entries(options, {**self.environment, **variables}, self.label)

    def _tests_of(self, entries: Iterable[str]) -> list[Test]:
        names = set(entries)
        return [test for test in self.tree.tests if test.name in names and not test.hidden]

    def _read_settings(self, earlier: Mapping[str, str]) -> None:
        """What is not set comes from the level's label, and then from the `earlier` run."""
        environment = self.environment
        self.label = self.options.level_label()
        if self.label:
            level, defaults = LEVEL_LABELS[self.label]
            if (environment.get("CTS_LEVEL") or level) != level:
                raise Refusal(f"-L names the level {self.label}, "
                              f"and CTS_LEVEL is {environment['CTS_LEVEL']}")
            earlier = {**earlier, **defaults, "CTS_LEVEL": level}
        if environment.get("CTS_KNOWN_ISSUES"):
            environment["CTS_KNOWN_ISSUES"] = _known_issues(environment["CTS_KNOWN_ISSUES"],
                                                            self.started_in)
        environment.update(dict(earlier, **settings_in(environment)))
        shard = environment.get("CTS_SHARD") or "1/1"
        if not shards.is_shard(shard):
            raise Refusal(f"CTS_SHARD is '{shard}'; it must be {shards.WANTED}")
        if environment.get("CTS_DEVICE_INDEX") == "all":
            raise Refusal("ctest cannot use CTS_DEVICE_INDEX=all; to test every GPU, use "
                          "scripts/run-tests --device-index all")

    def _plan(self, whole: Listing) -> Manifest:
        tests = self._tests_of(whole.numbers)
        # A preset or a level's label leaves out no test, and must not read as a filter.
        is_filtered = len(tests) < sum(not test.hidden for test in self.tree.tests)
        manifest = replace(self.tree.manifest(tests, self.environment),
                           filters=self.options.filters if is_filtered else [],
                           topics=topics_in(self.options.label_words()))
        shard, stride = self.environment.get("CTS_SHARD", ""), self.options.stride()
        splits = [split for split in (shard, stride) if split not in ("", "1/1")]
        if not splits and (stride or not self.options.numbers):
            return manifest
        share = self._tests_of(self._list(self.options.filters + self.options.numbers).numbers)
        is_shard = (len(splits) == 1 and shards.is_shard(splits[0])
                    and (stride or not self.options.numbers))
        return replace(manifest, share=[test.full_name for test in share],
                       shard=splits[0] if is_shard else "")

    def _last_failed(self) -> set[str]:
        lines = self.failed_log.read_text(errors="replace") if self.failed_log.exists() else ""
        return {line.partition(":")[2] for line in lines.splitlines()}

    def _choose_reruns(self, manifest: Manifest) -> None:
        """ctest goes by numbers, which shards and filters change, from the tree's last run."""
        records = read_records(self.run.records)
        unsettled = [*judge.unfinished_tests(records, manifest),
                     *(case["test"] for case in cases_of(records, manifest)
                       if is_red(case) or is_error(case))]
        names = {*map(entry_name, unsettled),
                 *self._last_failed().difference(test.name for test in self.tree.tests)}
        numbers = self._list(self.options.filters).numbers
        lines = [f"{number}:{name}\n" for name, number in numbers.items() if name in names]
        self.failed_log.write_text("".join(lines) or "0:\n")  # an empty list would mean all

    def _go_on(self, earlier: Manifest, whole: Listing) -> None:
        if self.run.log.exists() and self.run.unfinished():
            keep_failures(self.tree, self.run, self.run.log)
        if not self.options.reruns:
            if self._plan(whole) != earlier:
                raise Refusal("-F needs the same build, options and variables as the run that it "
                              "resumes; leave out -F to start a new run")
            self.run.resume()
            return
        if earlier.gpus or earlier.duration:
            raise Refusal("ctest cannot rerun a run that used --device-index all or --duration")
        if settings_in(self.environment) != earlier.variables:
            raise Refusal("--rerun-failed needs the same CTS_ variables as the earlier run; to "
                          "change them, choose tests with -R instead")
        self._choose_reruns(earlier)
        if self.tree.build() == earlier.build:
            self.run.resume()
        else:  # the earlier verdicts say nothing of this build
            self.run.begin(replace(earlier, build=self.tree.build()))

    def _is_of_other_tests(self, entries: Iterable[str]) -> bool:
        names = set(entries) - {""}
        return bool(names) and not self._tests_of(names)

    def _prepare(self) -> list[str]:
        """Listing, and a run of other tests than the suite's, leave the results alone."""
        if self.options.only_lists:
            filters_labels = self.options.labels or "-LE" in self.options.filters
            labels = self.options.level_label() if filters_labels else " ".join(LEVEL_LABELS)
            return [f"set(cts_level_labels {labels})"]
        if self.options.reruns and self._is_of_other_tests(self._last_failed()):
            return []
        goes_on = self.options.reruns or (self.options.resumes and self.run.unfinished())
        try:
            self._read_settings({})
            whole = self._list(self.options.filters, CTS_SHARD="")
        except Refusal:
            if not (goes_on or self.run.unfinished()):
                with self.run.lock():
                    self.run.void()
            raise
        if self._is_of_other_tests(whole.numbers):
            return []
        with self.run.lock():
            earlier = read_manifest(self.run.records) if goes_on else None
            if earlier:
                self._read_settings(earlier.variables)
                whole = self._list(self.options.filters, CTS_SHARD="")
                code = self._try_to_start(whole, earlier)
                self._go_on(earlier, whole)
            else:
                if not self.run.unfinished():
                    self.run.void()
                if self.options.reruns:
                    raise Refusal(f"{self.run.path} holds no run whose tests could be run again")
                manifest = self._plan(whole)
                code = self._try_to_start(whole, manifest)
                self.run.begin(manifest)
            ctest_log.follow(os.getppid(), self.run.log)  # and with it, keep the lock
        variables = {**settings_in(self.environment), BEGUN_BY: str(os.getppid())}
        return [*code, f"set(cts_level_labels {self.label})",
                f"set(cts_records {cmake_text(self.run.records)})",
                *(f'set("ENV{{{name}}}" {cmake_text(value)})' for name, value in variables.items()
                  if name.isidentifier())]

    def _try_to_start(self, listing: Listing, manifest: Manifest) -> list[str]:
        tests = self._tests_of(map(entry_name, manifest.owed))
        if not tests:
            return []
        gpus = try_to_start(listing.command, self.environment,
                            needs_gpu=any(test.uses_gpu for test in tests))
        return [f"set(cts_gpus {' '.join(map(str, gpus.indices))})",
                f"set(cts_all_peers {int(gpus.all_peers)})"]

    def cmake_code(self) -> str:
        try:
            return "\n".join(self._prepare())
        except (Refusal, OSError) as error:
            return f"set(cts_refusal {cmake_text(error)})"


def main(arguments: list[str]) -> int:
    parser = Parser("lib/run.py ctest.ctest_begin", __doc__)
    for name in ("tree", "results_dir"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--started-in", default="")
    options = parser.parse_args(arguments)
    os.environ["CMAKE_CTEST_COMMAND"] = os.readlink(f"/proc/{os.getppid()}/exe")
    run = RunDirectory(options.results_dir)
    say(_Beginning(Tree(options.tree), run, options.started_in).cmake_code())
    return GREEN
