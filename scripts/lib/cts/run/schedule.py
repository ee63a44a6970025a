"""Decides which process runs which tests, on which GPU, and in what order."""

from __future__ import annotations

import heapq
import itertools
import threading
from collections import Counter
from dataclasses import dataclass
from typing import Container, Iterable, Iterator, Sequence

from cts.run.listing import Test

# Of those that run ahead. Larger groups would be slow to run again one by one, and more would be
# lost if the run is interrupted.
_TESTS_IN_A_GROUP = 300


@dataclass(frozen=True)
class Batch:
    """Tests of one name, which go to one process together."""

    tests: Sequence[str]
    round: int = 0  # each has new seeds, and twice as many as the last


def only(tests: Container[str], batches: Iterable[Batch]) -> list[Batch]:
    kept = (Batch([test for test in batch.tests if test in tests], batch.round)
            for batch in batches)
    return [batch for batch in kept if batch.tests]


def in_groups(batches: Iterable[Batch]) -> Iterator[list[Batch]]:
    group: list[Batch] = []
    for batch in batches:
        group.append(batch)
        if sum(len(each.tests) for each in group) >= _TESTS_IN_A_GROUP:
            yield group
            group = []
    if group:
        yield group


class Queue:
    """Batches, for any number of threads to take from."""

    def __init__(self, batches: Iterable[Batch]) -> None:
        self._batches = iter(batches)
        self._lock = threading.Lock()

    def __iter__(self) -> Queue:
        return self

    def __next__(self) -> Batch:
        with self._lock:
            return next(self._batches)


@dataclass(frozen=True)
class Lane:
    """The work of one process, and of those that replace it."""

    batches: Iterable[Batch]
    gpu: int | None = None  # None leaves it to the run's options


@dataclass(frozen=True)
class Stage:
    """Lanes that run at once."""

    lanes: Sequence[Lane]
    tests: int  # its weight, when a timed run shares out its time


def _by_novelty(tags: Sequence[frozenset[str]]) -> Iterator[int]:
    """Each next one has the most of the tags that have been seen least."""
    seen: Counter[str] = Counter()

    def rank(number: int) -> tuple[int, int, int]:
        counts = [seen[tag] for tag in tags[number]] or [0]
        return min(counts), -counts.count(min(counts)), number

    # A rank only ever grows, so the top of the heap is the best if it is still up to date.
    heap = sorted(map(rank, range(len(tags))))
    while heap:
        now = rank(heap[0][-1])
        if now == heap[0]:
            yield heapq.heappop(heap)[-1]
            seen.update(tags[now[-1]])
        else:
            heapq.heapreplace(heap, now)


def broadest_first(tests: Sequence[Test]) -> list[Test]:
    """Every name once before any has a second type, and neighbours with different types."""
    by_name: dict[str, list[Test]] = {}
    for test in tests:
        by_name.setdefault(test.name, []).append(test)
    entries = list(by_name.values())
    rows = []
    for place, number in enumerate(_by_novelty([types[0].tags for types in entries])):
        types = entries[number]
        rows.append(types[place % len(types):] + types[:place % len(types)])
    return [test for column in itertools.zip_longest(*rows) for test in column if test]


def _by_name(tests: Iterable[Test]) -> list[Batch]:
    entries: dict[str, list[str]] = {}
    for test in sorted(tests, key=lambda test: test.name):
        entries.setdefault(test.name, []).append(test.full_name)
    return list(map(Batch, entries.values()))


def _spread(batches: Sequence[Batch]) -> list[Batch]:
    """Tests with like names keep either the GPU or the host busy, so every group gets a mix."""
    stride = sum(len(batch.tests) for batch in batches) // _TESTS_IN_A_GROUP + 1
    return [batch for start in range(stride) for batch in batches[start::stride]]


def _batches(tests: Sequence[Test], timed: bool) -> Iterator[Batch]:
    if timed:
        for number in itertools.count() if tests else ():
            yield from (Batch([test.full_name], number) for test in tests)
    # Those that compile take longest, and so go first.
    yield from _by_name(test for test in tests if not test.uses_gpu)
    yield from _spread(_by_name(test for test in tests if test.uses_gpu))


def _kinds(tests: Sequence[Test], timed: bool) -> tuple[list[Test], list[Test], list[Test]]:
    """Those that use no GPU, one, and two."""
    kinds: tuple[list[Test], list[Test], list[Test]] = ([], [], [])
    for test in broadest_first(tests) if timed else tests:
        kinds[test.uses_gpu * (1 + ("multigpu" in test.tags))].append(test)
    return kinds


def on_one_gpu(tests: Sequence[Test], jobs: int, duration: float) -> list[Stage]:
    """Under hipsim, each of several processes has that GPU to itself."""
    queue = Queue(_batches(broadest_first(tests) if duration else tests, bool(duration)))
    return [Stage([Lane(queue)] * jobs, len(tests))]


def over_gpus(tests: Sequence[Test], gpus: Sequence[int], jobs: int,
              duration: float) -> list[Stage]:
    """Tests that shared a GPU would disturb each other's contention and deadlines."""
    none, one, two = _kinds(tests, bool(duration))
    on_host, on_gpu = Queue(_batches(none, False)), Queue(_batches(one, bool(duration)))
    lanes = [Lane(itertools.chain(on_gpu, on_host), gpu) for gpu in gpus[:jobs]]
    return [Stage(lanes + [Lane(on_host, gpus[0])] * (jobs - len(lanes)), len(one)),
            Stage([Lane(_batches(two, bool(duration)), gpus[0])], len(two))]


def on_every_gpu(tests: Sequence[Test], gpus: Sequence[int], duration: float) -> list[Stage]:
    none, one, two = _kinds(tests, bool(duration))
    on_host = Queue(_batches(none, False))
    lanes = [Lane(itertools.chain(_batches(one, bool(duration)), on_host), gpu) for gpu in gpus]
    return [Stage(lanes, len(one)),
            *(Stage([Lane(_batches(two, bool(duration)), gpu)], len(two)) for gpu in gpus)]
