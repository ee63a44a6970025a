"""Groups failures by their likely cause, and says what sets them apart from the cases that pass.

One bug usually shows as wrong values in one operation, or in one corner of many operations, such as
shared memory. An error or a crash says what it is in its message.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Dict, Iterable, Sequence, Set

from cts.console import plural
from cts.presentation.remarks import gist, group
from cts.results.fields import Json
from cts.results.outcomes import is_red
from cts.run.listing import entry_name

Axes = Dict[str, str]
Traits = Dict[str, Set[str]]  # the values that failures have on an axis; the strongest axis first

# The machine and the GPU count as axes: one bad card is a likely cause too.
_FIELD_AXES = ("function", "part", "gpu")
_WRONG_VALUES = ("wrong-final", "wrong-return")
_SELF_EXPLAINING = ("hip-error", "crash", "hang", "no-verdict", "skip", "fixed")
# A trait is named only if failures that struck at random would show it less often than this.
_CHANCE = 0.001
_MOST_TRAITS = 3
_MOST_NAMED = 4
_MOST_FUNCTIONS = 3
# Each search for traits goes through the whole run, so only the largest groups get one.
_MOST_SEARCHED = 50


@dataclass
class Cause:
    title: str
    cases: list[Json]


def _listed(values: Iterable[str]) -> str:
    names = sorted(values)
    rest = f" (+{len(names) - _MOST_NAMED} more)" if names[_MOST_NAMED + 1:] else ""
    return ", ".join(names[:_MOST_NAMED] if rest else names) + rest


def _symptom(case: Json) -> str:
    kind = case.get("kind", case["verdict"])
    rules = ", ".join(case.get("rules", ()))
    how = case.get("explanation") or (rules and f"breaks {rules}")
    return ("wrong values" if kind in _WRONG_VALUES else str(kind)) + (f" ({how})" if how else "")


def _where(case: Json) -> Axes:
    return {**{key: str(case[key]) for key in _FIELD_AXES if key in case},
            **case.get("parameters", {})}


def _operation(case: Json) -> str:
    return str(case.get("operation", ""))


def _traits(failures: Sequence[Json], ran_by_operation: dict[str, list[Axes]]) -> Traits:
    """Each trait narrows the cases that ran the most, so one that merely follows is dropped."""
    failed = list(map(_where, failures))
    ran = [axes for name in set(map(_operation, failures)) for axes in ran_by_operation[name]]
    seen = {axis: {axes[axis] for axes in failed} for axis in failed[0]
            if all(axis in axes for axes in failed)}
    traits: Traits = {}
    while seen and len(traits) < _MOST_TRAITS:
        within = {axis: [axes for axes in ran if axes.get(axis) in values]
                  for axis, values in seen.items()}
        axis = min(within, key=lambda name: len(within[name]))
        share = len(within[axis]) / len(ran)
        if share > 0.9 or share ** len(failed) > _CHANCE:
            break
        traits[axis] = seen.pop(axis)
        ran = within[axis]
    return traits


def _show_strongest(failures: Sequence[Json], traits: Traits) -> bool:
    return all(_where(case).get(axis) in traits[axis] for axis in list(traits)[:1]
               for case in failures)


def _across_operations(failures: Sequence[Json], ran: dict[str, list[Axes]]) -> list[list[Json]]:
    """Joins operations whose failures each have the strongest trait of the other's."""
    groups: list[tuple[list[Json], Traits]] = []
    for members in group(failures, _operation):
        traits = _traits(members, ran)
        for others, theirs in groups:
            if _show_strongest(members, theirs) and _show_strongest(others, traits):
                others += members
                break
        else:
            groups.append((members, traits))
    return [members for members, _ in groups]


def _subject(members: Sequence[Json]) -> str:
    """The functions, and the tests of those cases that are of no one function."""
    functions = {case["function"] for case in members if "function" in case}
    operations = set(map(_operation, members)) - {""}
    tests = {entry_name(case["test"]) for case in members if "function" not in case}
    return " and ".join(filter(None, (
        _listed(functions) if len(functions) <= _MOST_FUNCTIONS
        else f"{plural(len(functions), 'function')} of {_listed(operations)}",
        _listed(tests) if len(tests) <= 1 else plural(len(tests), "test"))))


def _title(members: Sequence[Json], traits: Traits) -> str:
    only = "; ".join(f"{axis}={_listed(values)}" for axis, values in traits.items()
                     if axis != "function" or len(values) > _MOST_FUNCTIONS)
    title = f"{_symptom(members[0])} in {_subject(members)}"
    return f"{title}, only with {only}" if only else title


def find_causes(failures: Sequence[Json], cases: Sequence[Json]) -> list[Cause]:
    """`cases` is the whole run, which holds `failures`. Largest group first."""
    ran: dict[str, list[Axes]] = {}
    for case in cases if failures else ():
        if case["verdict"] == "pass" or is_red(case):
            ran.setdefault(_operation(case), []).append(_where(case))
    groups = []
    for similar in group(failures, _symptom):
        explains_itself = _symptom(similar[0]) in _SELF_EXPLAINING
        groups += group(similar, gist) if explains_itself else _across_operations(similar, ran)
    return [Cause(_title(members, _traits(members, ran) if rank < _MOST_SEARCHED else {}), members)
            for rank, members in enumerate(sorted(groups, key=len, reverse=True))]
