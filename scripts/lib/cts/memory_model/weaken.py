"""Weakens tests until each ordering is needed, and picks the one that a control goes without."""

from __future__ import annotations

from dataclasses import replace
from typing import Generator, Iterator, Sequence

from cts.memory_model.herd import ask
from cts.memory_model.litmus import DISTANCES, SCOPES, Position, Step, Test

# The orders that each kind of instruction can have, from the weakest.
_ORDERS = {"r": ("relaxed", "acquire", "seq_cst"), "w": ("relaxed", "release", "seq_cst"),
           "rmw": ("relaxed", "acquire", "release", "acq_rel", "seq_cst")}
_ORDERS["f"] = _ORDERS["rmw"]

# It yields a test, is told whether the model forbids that test's cycle, and returns its result.
Search = Generator[Test, bool, Test]


def weaker_orders(step: Step) -> list[Step]:
    if not step.is_ordering:
        return []
    orders = _ORDERS[step.kind]
    weaker = orders[:orders.index(step.order)] if step.order != "release" else ("relaxed",)
    return [replace(step, order=order) for order in weaker]


def _first_that_forbids(test: Test, changes: Iterator[dict[Position, Step]]) -> Search:
    for change in changes:
        if (yield test.changed(change)):
            return test.changed(change)
    return test


def _narrower_scopes(test: Test, positions: list[Position]) -> Iterator[dict[Position, Step]]:
    """A scope that left out one of the threads would make their accesses race."""
    between = test.distances[positions[0][0]:positions[-1][0]]
    narrowest = max(map(DISTANCES.index, between), default=0)
    for scope in SCOPES[narrowest:SCOPES.index(test.at(positions[0]).scope)]:
        yield {position: replace(test.at(position), scope=scope) for position in positions}


def weakest(test: Test, sequence: Sequence[Position], narrows: bool) -> Search:
    """What comes early in `sequence` loses its order, and so what comes late has to keep it."""
    for position in sequence:
        test = yield from _first_that_forbids(
            test, ({position: step} for step in weaker_orders(test.at(position))))
    accesses = [[position for position, step in test.steps() if step.location == location]
                for location in test.locations()]
    fences = [[position] for position, step in test.steps() if step.kind == "f" and step.text()]
    for positions in accesses + fences if narrows else ():
        test = yield from _first_that_forbids(test, _narrower_scopes(test, positions))
    return test


def forbids(tests: Sequence[Test]) -> list[bool]:
    return [not answer.can_hold
            for answer in ask([test.lisa() for test in tests], only_condition=True, coherent=True)]


def run_searches(searches: list[Search]) -> list[Test]:
    """They advance together, because starting herd7 costs more than a question."""
    results: dict[int, Test] = {}
    questions = {number: next(search) for number, search in enumerate(searches)}
    while questions:
        for number, answer in zip(list(questions), forbids(list(questions.values()))):
            try:
                questions[number] = searches[number].send(answer)
            except StopIteration as stop:
                results[number] = stop.value
                del questions[number]
    return [results[number] for number in range(len(searches))]


def control_of(test: Test, position: Position) -> Test:
    step = test.at(position)
    return test.changed({position: replace(step, order="relaxed" if step.is_ordering else "plain")})


def weak_point(test: Test) -> Position:
    """The ordering whose loss a GPU is most likely to show, or an access that is to be plain."""
    def unlikeliness(position: Position) -> tuple[bool, int, int]:
        first, *rest = control_of(test, position).threads[position[0]]
        # A stale cache line needs no luck in timing. Stores are late more often than loads.
        reads_payload = any(step.kind == "r" and step.order == "plain" for step in rest)
        rank = 0 if reads_payload else 1 if first.expects is None else 2
        # A first store's order does not bind what follows, but a branch does bind a store.
        stays_ordered = (not rest or any(step.is_ordering for step in rest)
                         or (first.is_ordering and first.kind != "w")
                         or (first.guards and not reads_payload))
        return stays_ordered, -SCOPES.index(test.at(position).scope), rank

    # The compiler waits for a volatile access anyway. What is needed is that it passes the caches.
    payloads = [position for position, step in test.steps()
                if step.order in ("volatile", "av") and step.location not in test.shared]
    if payloads and test.at(payloads[0]).kind == "w":
        return payloads[-1] if test.at(payloads[-1]).kind == "r" else payloads[0]
    orderings = [position for position, step in test.steps() if step.is_ordering]
    if orderings:
        return min(orderings, key=unlikeliness)
    return max(position for position, step in test.steps() if step.kind == "r")  # on one location
