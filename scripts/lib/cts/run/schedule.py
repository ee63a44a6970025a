"""Decides which process runs which tests, on which GPU, and in what order."""

from __future__ import annotations

import heapq
import itertools
from collections import Counter
from dataclasses import dataclass, replace
from typing import Callable, Iterable, Iterator, Sequence

from cts.run.listing import Test


@dataclass(frozen=True)
class Worker:
    """Runs a process for each list of tests. Workers may share an iterator of them."""

    lists: Iterable[list[str]]
    gpu: int | None = None  # None leaves it to the run's options


@dataclass(frozen=True)
class Stage:
    """Workers that run at once."""

    workers: Sequence[Worker]
    seconds: float | None = None  # of a timed run
    only_compiles: bool = False
    stops_at_death: bool = False  # the first crash or hang on a GPU ends the stage there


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


def _by_name(tests: Iterable[Test]) -> list[list[str]]:
    """The tests of one name go to one process, since they may share their compiling."""
    entries: dict[str, list[str]] = {}
    for test in sorted(tests, key=lambda test: (test.uses_gpu, test.name)):
        entries.setdefault(test.name, []).append(test.full_name)
    return list(entries.values())


def _dealt(tests: Sequence[Test], workers: int, timed: bool = False) -> Iterator[list[str]]:
    """A list for each worker, for where starting a process is slow."""
    entries = [[test.full_name] for test in broadest_first(tests)] if timed else _by_name(tests)
    return iter([[test for entry in entries[start::workers] for test in entry]
                 for start in range(min(workers, len(entries)))])


def _tapered(tests: Sequence[Test], workers: int) -> list[list[str]]:
    """Ever shorter lists, so that the workers end together."""
    entries = _by_name(tests)
    shortest = len(entries) // (16 * workers) + 1
    lists = []
    while entries:
        count = max(len(entries) // (2 * workers), shortest)
        lists.append([test for entry in entries[:count] for test in entry])
        entries = entries[count:]
    return lists


def _kinds(tests: Sequence[Test]) -> tuple[list[Test], list[Test], list[Test]]:
    """Those that use no GPU, one, and two."""
    kinds: tuple[list[Test], list[Test], list[Test]] = ([], [], [])
    for test in tests:
        kinds[test.uses_gpu * (1 + ("multigpu" in test.tags))].append(test)
    return kinds


def _timed(duration: float, stages: Sequence[tuple[list[Worker], int]]) -> list[Stage]:
    """Each stage comes with its number of tests, by which it gets its share of the time."""
    total = max(sum(tests for _, tests in stages), 1)
    return [Stage(workers, duration * tests / total if duration else None)
            for workers, tests in stages]


def on_one_gpu(tests: Sequence[Test], jobs: int, duration: float,
               starts_quickly: bool) -> list[Stage]:
    """Under hipsim, each of several processes has that GPU to itself."""
    lists = _dealt(tests, jobs, bool(duration))
    if jobs > 1 and starts_quickly and not duration:
        # Those that compile take longest, and so go first.
        slow = {test for test in tests if not test.uses_gpu or "generated" in test.tags}
        lists = iter(_tapered([test for test in tests if test in slow], jobs)
                     + _tapered([test for test in tests if test not in slow], jobs))
    return [Stage([Worker(lists)] * jobs, duration or None)]


def over_gpus(tests: Sequence[Test], gpus: Sequence[int], jobs: int,
              duration: float) -> list[Stage]:
    """Tests that shared a GPU would disturb each other's contention and deadlines."""
    none, one, two = _kinds(tests)
    on_host, on_gpu = _dealt(none, jobs), _dealt(one, len(gpus[:jobs]), bool(duration))
    workers = [Worker(itertools.chain(on_gpu, on_host), gpu) for gpu in gpus[:jobs]]
    workers += [Worker(on_host, gpus[0])] * (jobs - len(workers))
    return _timed(duration, [(workers, len(one)),
                             ([Worker(_dealt(two, 1, bool(duration)), gpus[0])], len(two))])


def on_every_gpu(tests: Sequence[Test], gpus: Sequence[int], duration: float) -> list[Stage]:
    none, one, two = _kinds(tests)
    on_host = _dealt(none, len(gpus))
    workers = [Worker(itertools.chain(_dealt(one, 1, bool(duration)), on_host), gpu)
               for gpu in gpus]
    return _timed(duration, [(workers, len(one)), *(
        ([Worker(_dealt(two, 1, bool(duration)), gpu)], len(two)) for gpu in gpus)])


def with_managed_last(tests: Sequence[Test], duration: float,
                      stages_for: Callable[[Sequence[Test], float], list[Stage]]) -> list[Stage]:
    """Managed memory has hung some GPUs, so its tests start when all others have ended."""
    stages = []
    for is_managed in (False, True):
        if group := [test for test in tests if ("managed" in test.tags) == is_managed]:
            stages += [replace(stage, stops_at_death=is_managed)
                       for stage in stages_for(group, duration * len(group) / len(tests))]
    return stages


def after_compiling(tests: Sequence[Test], stages: list[Stage]) -> list[Stage]:
    """One process compiles all the kernels, in large batches, and the others find them cached."""
    workers = stages[0].workers
    lists = _dealt([test for test in tests if test.uses_gpu], 1)
    compiling = Stage([Worker(lists, workers[0].gpu)], only_compiles=True)
    return [compiling, *stages] if len(workers) > 1 else stages
