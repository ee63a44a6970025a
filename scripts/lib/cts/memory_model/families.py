"""The cycles that diy7 finds, and the variants of each that the suite runs."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from itertools import product
from typing import Iterator

from cts.memory_model.herd import run_tool
from cts.memory_model.litmus import DISTANCES, NOT_ATOMIC, SCOPES, Step, Test

# The critical cycles, in which each thread's two accesses are to different locations, and those on
# one location.
_SEARCHES = (("-mode", "critical", "-safe", "Pod**,Rfe,Fre,Coe", "-size", "8"),
             ("-mode", "uni", "-safe", "Pos**,Rfe,Fre,Coe", "-size", "5", "-oneloc"))
_MOST_THREADS = 4
# Which of the atomic loads and stores become read-modify-writes.
_THROUGH = {"loads-and-stores": "", "exchanges": "w", "additions": "r", "rmw": "rw"}
# More than any value that a store writes, so that a sum tells what was added to.
_INCREMENT = 4


@dataclass(frozen=True)
class Placement:
    distances: tuple[str, ...]
    shared: tuple[str, ...] = ()
    scope: str = ""  # for every operation, if not the narrowest that will do
    masks_fences: bool = False


def _family_in(text: str) -> Test:
    condition = dict(re.findall(r"\[?([\w:]+)\]?=(\d+)", text.partition("exists")[2]))
    rows = [line.rstrip(" ;").split("|") for line in text.splitlines() if line.endswith(";")][1:]
    threads = []
    for thread, column in enumerate(zip(*rows)):
        accesses = [
            Step("w", first, operand=second) if kind == "w[]"
            else Step("r", second, first, expects=int(condition[f"{thread}:{first}"]))
            for kind, first, second in (cell.split() for cell in column if cell.strip())]
        threads.append(tuple([step for access in accesses for step in (Step("f"), access)][1:]))
    return Test(text.split()[0], tuple(threads),
                tuple((name, int(value)) for name, value in condition.items() if ":" not in name))


def families() -> list[Test]:
    """Each access is seq_cst, as is a fence between each two. On one location all is relaxed."""
    found = [_family_in(text) for search in _SEARCHES for text in run_tool(
        "diy7", "-arch", "LISA", "-nprocs", str(_MOST_THREADS), "-ins", "2", "-num", "false",
        "-stdout", "true", *search).split("LISA ")[1:]]
    return [test if len(test.locations()) > 1 else test.changed(
                {position: replace(step, order="relaxed") for position, step in test.steps()})
            for test in sorted(found, key=lambda test: test.family) if len(test.threads) > 1]


def _with_payloads(test: Test) -> Iterator[Test]:
    """Where each thread reads what the one before it wrote, the first location need not be atomic.
    Each thread then has to check its flag, or the payload would race."""
    yield test
    payload = test.threads[0][0].location
    accesses = [position for position, step in test.steps() if step.location == payload]
    if len(accesses) != 2 or not all(steps[0].expects for steps in test.threads[1:]):
        return
    test = test.changed({(thread, 0): replace(test.at((thread, 0)), guards=True)
                         for thread in range(1, len(test.threads))})
    for kind in NOT_ATOMIC:
        # A volatile or av access makes itself available or visible, so nothing else has to.
        yield replace(test, payload=kind).changed({
            position: replace(step, order=kind) if position in accesses
            else replace(step, av_none=kind != "plain") for position, step in test.steps()})


def _through(test: Test, name: str) -> Test:
    return replace(test, through=name).changed({
        position: replace(step, kind="rmw", register=step.register or f"r{position[1] + 2}",
                          operand=step.operand or f"(add {step.register} 0)")
        for position, step in test.steps()
        if step.kind in _THROUGH[name] and step.order not in NOT_ATOMIC})


def _with_release_sequence(test: Test) -> Test | None:
    """A further thread adds to a location between its write and the read that sees it."""
    reader = next((thread for thread, steps in enumerate(test.threads)
                   if thread > 0 and steps[0].expects), None)
    if reader is None or len(test.threads) == _MOST_THREADS or len(test.locations()) == 1:
        return None
    read = test.at((reader, 0))
    total = (read.expects or 0) + _INCREMENT
    adder = replace(read, kind="rmw", register="r0", operand=f"(add r0 {_INCREMENT})", guards=False)
    threads = test.changed({(reader, 0): replace(read, expects=total)}).threads
    return replace(
        test, through="release-sequence", threads=(*threads[:reader], (adder,), *threads[reader:]),
        final_values=tuple((read.location, total) if final == (read.location, read.expects)
                           else final for final in test.final_values))


def _placements(test: Test) -> list[Placement]:
    gaps = len(test.threads) - 1
    placements = [Placement((distance,) * gaps) for distance in DISTANCES[:3]]
    placements.append(Placement(("blocks",) * gaps, scope="system"))
    for odd_one, others in (("gpus", "blocks"), ("blocks", "waves")):
        placements += [
            Placement(tuple(odd_one if gap == place else others for gap in range(gaps)))
            for place in range(gaps)]
    if gaps > 1:
        placements.append(Placement(("lanes", *("blocks",) * (gaps - 1))))
    if test.payload != "av":  # its builtins do not take shared memory
        payload, *flags = dict.fromkeys(step.location for _, step in test.steps() if step.location)
        choices = [(payload,), tuple(flags), (payload, *flags)] if gaps == 1 else [tuple(flags)]
        placements += [Placement(("waves",) * gaps, shared) for shared in choices if shared]
    if test.payload == "plain" and gaps == 1:
        placements.append(Placement(("waves",), (test.threads[0][0].location,), masks_fences=True))
    return list(dict.fromkeys(placements))


def _placed(test: Test, placement: Placement) -> Test:
    scope = placement.scope or SCOPES[max(map(DISTANCES.index, placement.distances))]
    return replace(test, distances=placement.distances, shared=placement.shared).changed(
        {position: replace(step, scope=scope, is_local=placement.masks_fences and step.kind == "f")
         for position, step in test.steps()})


def variants(family: Test) -> list[list[tuple[Test, Placement]]]:
    """A list for each payload and placement, of the ways to access the locations there."""
    groups = []
    for test in _with_payloads(family):
        forms = [_through(test, name) for name in _THROUGH]
        groups += [[(_placed(form, placement), placement) for form in forms]
                   for placement in _placements(test)]
        for longer in filter(None, [_with_release_sequence(test)]):
            groups += [[(_placed(form, placement), placement)]
                       for form, placement in product([longer], _placements(longer))]
    return groups
