"""Runs tests under one fault, in an order that knows nothing of it, until one catches it."""

from __future__ import annotations

import hashlib
import itertools
import threading
from dataclasses import dataclass
from typing import Iterator, Sequence

from cts.console import Refusal
from cts.faults.fault_target import Run, Target
from cts.results.fields import Json
from cts.results.outcomes import is_red
from cts.run.listing import Test, filter_for, list_tests

# These launch no kernel, or do so in another process, whose faults are not counted. The
# memory model's tests would be compiled anew for each fault.
_LEFT_OUT = {"negative", "lowering", "audit", "generated", "model"}
# These take turns with each other and with the rest, so that a small topic comes up early.
_TOPICS = ("lanes", "edge", "memorder", "collective", "multigpu", "host")
# A process takes as long to start as some tests take to run, so batches grow up to this.
_LARGEST_BATCH = 96
# hipsim also stops at what hardware would let pass, so a death proves nothing about the checks.
_DEATHS = ("crash", "hang")

Entry = list[Test]  # one name, with its types


@dataclass
class Score:
    fault: str
    cases: int = 0
    seconds: float = 0
    changes: int = 0
    deaths: int = 0
    caught_by: Json | None = None
    caught_on: str = ""

    @property
    def result(self) -> str:
        if self.caught_by:
            return "caught"
        return "missed" if self.changes or self.deaths else "never triggered"


def shuffle_key(name: str, seed: int) -> bytes:
    """Unlike a shuffle, it keeps the order of the other names when one is added."""
    return hashlib.sha256(f"{seed} {name}".encode()).digest()


def order_entries(tests: Sequence[Test], seed: int) -> list[Entry]:
    topics: dict[str, dict[str, Entry]] = {topic: {} for topic in (*_TOPICS, "")}
    for test in sorted(tests, key=lambda test: shuffle_key(test.name, seed)):
        if not test.hidden and not test.tags & _LEFT_OUT:
            topic = next((topic for topic in _TOPICS if topic in test.tags), "")
            topics[topic].setdefault(test.name, []).append(test)
    turns = itertools.zip_longest(*(entries.values() for entries in topics.values()))
    return [entry for turn in turns for entry in turn if entry]


def _batches(entries: Sequence[Entry]) -> Iterator[Sequence[Entry]]:
    size = len(_TOPICS)
    while entries:
        yield entries[:size]
        entries, size = entries[size:], min(2 * size, _LARGEST_BATCH)


class Search:
    def __init__(self, targets: Sequence[Target], level: str, seed: int) -> None:
        self._level = level
        self._seed = seed
        self._is_green: dict[tuple[Target, str], bool] = {}
        self.interrupted = threading.Event()
        suites = {target.suite for target in targets}
        entries = {suite: order_entries(list_tests(suite), seed) for suite in suites}
        # The targets take turns too: a fault may be in code that only one of them has.
        turns = itertools.zip_longest(*(_batches(entries[target.suite]) for target in targets))
        self._plan = [(target, batch) for turn in turns
                      for target, batch in zip(targets, turn) if batch]

    @property
    def red_without_fault(self) -> list[str]:
        return sorted(f"{test} on {target.label}"
                      for (target, test), green in self._is_green.items() if not green)

    def score(self, fault: str) -> Score:
        score = Score(fault)
        for target, batch in self._plan:
            left = [test for entry in batch for test in entry]
            selection = ",".join(filter_for(entry[0].name, entry, True) for entry in batch)
            while left and not score.caught_by and not self.interrupted.is_set():
                ran = self._run(target, selection, score)
                # A death, or a failure that is not the fault's, leaves the rest of the batch.
                left = [test for test in left if test.full_name not in ran]
                selection = filter_for("", left, False)
        return score

    def _run(self, target: Target, selection: str, score: Score) -> set[str]:
        """Returns the names of the tests that started."""
        run = target.run(selection, self._level, self._seed, score.fault)
        score.seconds += run.seconds
        if not run.cases:
            cause = (run.output.strip().splitlines() or ["it printed nothing"])[-1]
            raise Refusal(f"{target.suite} ran no case on {target.architecture}: {cause}")
        score.changes += run.changes or 0
        score.deaths += run.changes is None
        for case in run.cases:
            score.cases += case["verdict"] != "skip"
            if self._is_catch(target, run, case):
                score.caught_by, score.caught_on = case, target.label
                break
        return {case["test"] for case in run.cases}

    def _is_catch(self, target: Target, run: Run, case: Json) -> bool:
        if case["verdict"] != "fail":
            return False
        key = (target, case["test"])
        if key not in self._is_green:
            alone = filter_for("", [Test(case["test"], frozenset())], False)
            cases = target.run(alone, self._level, self._seed, None).cases
            self._is_green[key] = bool(cases) and not any(map(is_red, cases))
        return self._is_green[key] and run.changes != 0 and case.get("kind") not in _DEATHS
