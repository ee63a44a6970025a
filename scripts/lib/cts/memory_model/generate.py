"""Writes memory_model/tests/, which has a file for each family of litmus tests."""

from __future__ import annotations

import hashlib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import groupby, product
from typing import Iterator, Sequence

from cts.console import GREEN, RED, Refusal, plural, say
from cts.memory_model import weaken
from cts.memory_model.families import families, variants
from cts.memory_model.herd import MODEL_DIR, Answer, ask
from cts.memory_model.litmus import SCOPES, Position, Test
from cts.tools import cores

TESTS_DIR = MODEL_DIR / "tests"
_HEADING = "# Written by scripts/memory-model. docs/memory-model.md describes the format.\n"
# What is left to order a test: its accesses, its fences, or some of each.
_STYLES = ("accesses", "fences", "mixed")


def _digest(*parts: object) -> str:
    """It stands in for chance, and is the same in every release of Python."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()


@dataclass(frozen=True)
class Entry:
    test: Test
    control: Position
    allowed: tuple[str, ...]
    weak: tuple[str, ...]  # what only the control allows

    @property
    def digest(self) -> str:
        return _digest(self.test.lisa())[:6]


def _searches(family: Test) -> Iterator[weaken.Search]:
    """Tests of two threads get every combination, and so do those that need the caches kept right.
    The others get a sample, which differs from one placement and family to the next."""
    for group in variants(family):
        first, placement = group[0]
        choices = sorted(product(group, _STYLES),
                         key=lambda choice: _digest(choice[0][0].lisa(), choice[1]))
        threads = len(first.threads)
        if set(placement.distances) == {"lanes"} or first.payload in ("volatile", "av"):
            choices = choices[:2 if threads == 2 else 1]
        elif threads > 2:
            choices = choices[:6 if first.payload == "plain" else 5 - threads]
        for (test, _), style in choices:
            def priority(position: Position) -> tuple[bool, str]:
                is_kept = style == ("fences" if test.at(position).kind == "f" else "accesses")
                return is_kept, _digest(test.lisa(), position)

            sequence = sorted((position for position, _ in test.steps()), key=priority)
            yield weaken.weakest(test, sequence, narrows=not placement.scope)


def _states(test: Test, answer: Answer) -> set[str]:
    return {"".join(state[name] for name in test.observed()) for state in answer.states}


def _is_just_strong_enough(tests: Sequence[Test]) -> list[bool]:
    """The model forbids its cycle, and allows it once any one ordering is any weaker."""
    groups = [[test, *(test.changed({position: other}) for position, step in test.steps()
                       for other in weaken.weaker_orders(step))] for test in tests]
    answers = iter(weaken.forbids([test for group in groups for test in group]))
    forbidden = [[next(answers) for _ in group] for group in groups]
    return [own and not any(weaker) for own, *weaker in forbidden]


def _entries(family: Test) -> list[Entry]:
    if len(family.locations()) == 1:  # coherence needs no ordering, so there is nothing to weaken
        tests = [test for group in variants(family) for test, _ in group
                 if test.through in ("loads-and-stores", "exchanges")]
    else:
        tests = weaken.run_searches(list(_searches(family)))
        tests = [test for test, is_kept in zip(tests, _is_just_strong_enough(tests)) if is_kept]
    tests = list({test.lisa(): test for test in tests}.values())
    points = [weaken.weak_point(test) for test in tests]
    coherent = len(family.locations()) > 1
    answers = ask([test.lisa() for test in tests], coherent=coherent)
    controls = ask([weaken.control_of(test, point).lisa() for test, point in zip(tests, points)],
                   coherent=coherent)
    entries = [Entry(test, point, tuple(sorted(_states(test, own))),
                     tuple(sorted(_states(test, control) - _states(test, own))))
               for test, point, own, control in zip(tests, points, answers, controls)
               if not own.flags]
    return [entry for entry in entries if entry.weak]


def _levels(entries: list[Entry]) -> dict[Entry, str]:
    """`standard` has a test for each placement of the most telling kinds, and a few of the rest."""
    levels = {}
    taken: set[object] = set()
    for entry in sorted(entries, key=lambda entry: entry.digest):
        test = entry.test
        is_sequence = test.through == "release-sequence"
        is_telling = not is_sequence and (
            test.payload == "plain" or (test.payload == "atomic" and len(test.threads) == 2))
        slot = ((test.payload, _where(test)) if is_telling
                else (test.payload, is_sequence and test.payload == "plain",
                      test.payload == "atomic" and "gpus" in test.distances))
        is_quick = (test.family, test.payload) == ("MP", "plain") or entry.digest[-1] == "0"
        levels[entry] = "full" if slot in taken else "quick" if is_quick else "standard"
        taken.add(slot)
    return levels


def _where(test: Test) -> str:
    steps = [step for _, step in test.steps() if step.scope in step.text()]
    return (f"scope={max((step.scope for step in steps), key=SCOPES.index)} "
            f"parties={','.join(test.distances)}"
            + (f" shared={','.join(test.shared)}" if test.shared else "")
            + (" mask=local" if any(step.is_local for step in steps) else ""))


def _text_of(entry: Entry, level: str) -> str:
    test = entry.test
    threads = ("; ".join(test.instructions(thread, entry.control))
               for thread in range(len(test.threads)))
    return (f"test {test.family}-{entry.digest} {level} through={test.through} "
            f"payload={test.payload} {_where(test)}\n"
            + "".join(f"  {thread}\n" for thread in threads))


def _file_of(family: Test) -> str:
    def outcomes(entry: Entry) -> str:
        return (f"\noutcomes {' '.join(entry.test.observed())}\n"
                f"allowed {' '.join(entry.allowed)}\nweak {' '.join(entry.weak)}\n")

    entries = sorted(_entries(family), key=lambda entry: (outcomes(entry), entry.digest))
    if not entries or len({entry.digest for entry in entries}) < len(entries):
        raise Refusal(f"the family {family.family} has no tests, or two with one name")
    levels = _levels(entries)
    return _HEADING + "".join(text + "".join(_text_of(entry, levels[entry]) for entry in group)
                              for text, group in groupby(entries, outcomes))


def generate(names: Sequence[str], only_checks: bool) -> int:
    known = {family.family: family for family in families()}
    for name in set(names) - set(known):
        raise Refusal(f"there is no family '{name}'; the families are {', '.join(known)}")
    names = names or list(known)
    with ThreadPoolExecutor(cores()) as pool:
        texts = dict(zip(names, pool.map(_file_of, [known[name] for name in names])))
    stored = {path.stem: path.read_text() for path in TESTS_DIR.glob("*.txt")}
    stale = sorted({name for name, text in texts.items() if stored.get(name) != text}
                   | (set(stored) ^ set(known)))
    if only_checks and stale:
        say(f"out of date: {', '.join(stale)}; run scripts/memory-model generate")
        return RED
    for name in stale:
        if name in texts:
            (TESTS_DIR / f"{name}.txt").write_text(texts[name])
        elif name not in known:
            (TESTS_DIR / f"{name}.txt").unlink()
    count = sum(text.count("\ntest ") for text in texts.values())
    say(f"{plural(count, 'test')} in {len(texts)} of {len(known)} families are up to date")
    return GREEN
