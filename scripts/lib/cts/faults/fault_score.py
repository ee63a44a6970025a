"""Measures how many faults the suite catches when they are injected into hipsim.

A fault makes the simulated GPU wrong in one way, such as losing an update. For
each fault, the script prints the first test that catches it, and how soon.
"""

from __future__ import annotations

import fnmatch
import math
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Iterable, Sequence

from cts.console import GREEN, RED, Parser, Refusal, markdown_table, plural, say
from cts.faults.fault_search import Score, Search, shuffle_key
from cts.faults.fault_target import find_targets
from cts.tools import SOURCE_DIR, cores

_REQUIRED_PERCENT = {"quick": 90, "standard": 100, "full": 100}


def _default_tree() -> Path:
    """An installation keeps the scripts in share/hip-atomics-cts."""
    return SOURCE_DIR.parents[1] if (SOURCE_DIR / "ctest").is_dir() else SOURCE_DIR / "build"


def _matching(names: Iterable[str], patterns: Sequence[str]) -> set[str]:
    matches = {pattern: fnmatch.filter(names, pattern) for pattern in patterns}
    for pattern, found in matches.items():
        if not found:
            raise Refusal(f"no fault is named '{pattern}' (see hipsim --list-faults)")
    return {name for found in matches.values() for name in found}


def _outcome(score: Score) -> str:
    if score.caught_by:
        return f"{score.caught_by['test']}, on {score.caught_on}"
    if score.result == "missed":
        deaths = f"; {plural(score.deaths, 'run')} died" if score.deaths else ""
        return f"missed, after {plural(score.changes, 'change')}{deaths}"
    return score.result


def _line(score: Score) -> str:
    return (f"{score.fault:<26}{score.result:<16}{score.cases:>7,} cases {score.seconds:>6.1f} s"
            + ("" if score.result == "never triggered" else f"  {_outcome(score)}"))


def _table(scores: Sequence[Score], descriptions: dict[str, str]) -> str:
    rows = [["Fault", "What goes wrong", "First caught by", "Cases", "Seconds"]]
    by_name = {score.fault: score for score in scores}
    for name, description in descriptions.items():
        if score := by_name.get(name):
            outcome = _outcome(score).replace("_", "\\_") if score.caught_by else _outcome(score)
            rows.append([f"`{name}`", description, outcome, f"{score.cases:,}",
                         f"{score.seconds:.1f}"])
    return markdown_table(rows) + "\n"


def _score_all(search: Search, faults: Sequence[str], budget: float, jobs: int) -> list[Score]:
    """A fault that has started runs to its end: the slow ones are those that would be missed."""
    deadline = time.monotonic() + budget

    def score_in_time(fault: str) -> Score | None:
        in_time = fault == faults[0] or time.monotonic() < deadline
        return search.score(fault) if in_time else None

    scores = []
    with ThreadPoolExecutor(jobs) as pool:
        try:
            for score in filter(None, pool.map(score_in_time, faults)):
                say(_line(score))
                scores.append(score)
        finally:
            search.interrupted.set()
    return scores


def _conclude(scores: Sequence[Score], left_out: int, level: str) -> int:
    results = [score.result for score in scores]
    caught = results.count("caught")
    enough = 100 * caught >= _REQUIRED_PERCENT[level] * len(scores)
    say(f"\nfault score: {'green' if enough else 'red'}, {level} caught {caught} of "
        f"{plural(len(scores), 'fault')} ({100 * caught // len(scores)}%, and needs "
        f"{_REQUIRED_PERCENT[level]}%); {results.count('missed')} missed, "
        f"{results.count('never triggered')} never triggered, {left_out} not tried")
    return GREEN if enough else RED


def main(arguments: list[str]) -> int:
    parser = Parser("fault-score", __doc__,
                    "Exit code: 1 if a fault is missed, or at level quick if over a tenth are.",
                    "docs/simulator.md")
    add = parser.add_argument
    add("faults", metavar="FAULT", nargs="*",
        help="a name from 'hipsim --list-faults', or a pattern such as '*-race'; default all")
    add("--except", dest="excluded", metavar="FAULT", action="append", default=[],
        help="leave out this fault or pattern; repeatable")
    add("--level", choices=_REQUIRED_PERCENT, default="standard",
        help="the level at which to run the suite; default standard")
    add("--build-dir", metavar="DIR", type=Path, action="append",
        help="a build directory or installed tree for hipsim; default the one that this script is "
        "installed in, or else build/; repeatable")
    add("--arch", action="append", default=[],
        help="simulate only this architecture; default all that were built; repeatable")
    add("--seed", metavar="N", type=int, default=1,
        help="the seed for the suite, for hipsim and for the order of the tests; default 1")
    add("--budget", metavar="SECONDS", type=float, default=math.inf,
        help="shuffle the faults by the seed, and start no further one after this long")
    add("-j", "--jobs", metavar="N", type=int, default=cores(),
        help="how many faults to try at once; default one per core")
    add("--markdown", metavar="FILE", type=Path, help="also write a Markdown table to FILE")
    options = parser.parse_intermixed_args(arguments)
    if options.jobs < 1 or options.seed < 0 or not options.budget > 0:
        raise Refusal("--jobs and --budget must be positive, and --seed must not be negative")
    if options.markdown and not options.markdown.parent.is_dir():
        raise Refusal(f"--markdown: there is no directory {options.markdown.parent}")

    trees = [tree.resolve() for tree in options.build_dir or [_default_tree()]]
    targets = find_targets(trees, options.arch)
    descriptions = targets[0].list_faults()
    chosen = (_matching(descriptions, options.faults or ["*"])
              - _matching(descriptions, options.excluded))
    faults = [name for name in descriptions if name in chosen]
    if not faults:
        raise Refusal("--except leaves no fault")
    if options.budget != math.inf:
        faults.sort(key=lambda name: shuffle_key(name, options.seed))

    say(f"{plural(len(faults), 'fault')} at level {options.level}, on simulated "
        + ", ".join(target.label for target in targets))
    search = Search(targets, options.level, options.seed)
    scores = _score_all(search, faults, options.budget, options.jobs)
    for test in search.red_without_fault:
        say(f"fails without a fault too, so not counted: {test}")
    if options.markdown:
        options.markdown.write_text(_table(scores, descriptions), encoding="utf-8")
    return _conclude(scores, len(descriptions) - len(scores), options.level)
