"""Groups failures by their likely cause, and says what sets them apart from the cases that pass.

One bug usually shows as wrong values in one operation, or in one corner of many operations, such as
shared memory. An error or a crash says what it is in its message.
"""

from __future__ import annotations

import json
import re
from dataclasses import dataclass
from typing import Callable, Dict, Hashable, Iterable, Sequence, Set, TypeVar

from cts.axes import Axes, axes_of
from cts.console import plural
from cts.listing import entry_name
from cts.records import Json, is_red

Item = TypeVar("Item")
Traits = Dict[str, Set[str]]  # the values that failures have on an axis; the strongest axis first

_WRONG_VALUES = ("wrong-final", "wrong-return")
_SELF_EXPLAINING = ("hip-error", "crash", "hang", "no-verdict", "skip", "fixed")
# A trait is named only if failures that struck at random would show it less often than this.
_CHANCE = 0.001
_MOST_TRAITS = 3
_MOST_NAMED = 4
# Each search for traits goes through the whole run, so only the largest groups get one.
_MOST_SEARCHED = 50


@dataclass
class Cause:
    title: str
    cases: list[Json]

    def draft(self) -> str:
        """The first case's known-issue entry, widened to the whole group."""
        drafted = [case for case in self.cases if "known_issue_draft" in case]
        if not drafted:
            return ""
        values = {"tests": sorted({_exact_glob(case["test"]) for case in drafted}),
                  "cases": _globs_for(sorted({case["case"] for case in drafted})),
                  "kinds": sorted({case.get("kind", "") for case in drafted})}
        targets = (re.findall(r'^architectures = \["(.*)"\]$', case["known_issue_draft"], re.M)
                   for case in drafted)
        values["architectures"] = sorted({target for found in targets for target in found})
        return re.sub(f"^({'|'.join(values)}) = .*$",
                      lambda line: f"{line[1]} = {_toml_list(values[line[1]])}",
                      drafted[0]["known_issue_draft"], flags=re.MULTILINE)


def _toml_list(texts: Sequence[str]) -> str:
    return json.dumps(texts, ensure_ascii=False, indent=2 if len(texts) > 2 else None)


def _exact_glob(text: str) -> str:
    return re.sub(r"([\\*?[])", r"\\\1", text)


def _globs_for(names: Sequence[str]) -> list[str]:
    """A few names are listed. Many become one glob of the words that all have, in that order."""
    if len(names) <= 2 * _MOST_NAMED:
        return list(map(_exact_glob, names))
    common = names[0].split()
    for name in names:
        words = iter(name.split())
        present = set(name.split())
        common = [word for word in common if word in present and word in words]
    return ["*".join(["", *map(_exact_glob, common), ""])]


def group(items: Iterable[Item], key: Callable[[Item], Hashable]) -> list[list[Item]]:
    """Largest group first."""
    groups: dict[Hashable, list[Item]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return sorted(groups.values(), key=len, reverse=True)


def reason(case: Json) -> str:
    return str(case.get("message", "")).partition("\n")[0]


def remark(case: Json) -> str:
    if "known_issue" in case:
        return f"{case['known_issue']}: {case.get('known_issue_summary', '')}"
    return reason(case)


def reason_without_numbers(case: Json) -> str:
    return re.sub(r"-?\b\d[\w.+-]*", "", reason(case))


def _listed(values: Iterable[str]) -> str:
    names = sorted(values)
    rest = f" (+{len(names) - _MOST_NAMED} more)" if names[_MOST_NAMED + 1:] else ""
    return ", ".join(names[:_MOST_NAMED] if rest else names) + rest


def _symptom(case: Json) -> str:
    kind = case.get("kind", case["verdict"])
    return "wrong values" if kind in _WRONG_VALUES else str(kind)


def _where(case: Json) -> Axes:
    """The machine and the GPU count as axes: one bad card is a likely cause too."""
    return {**axes_of(case), **{key: str(case[key]) for key in ("part", "gpu") if key in case}}


def _operation(case: Json) -> str:
    return axes_of(case).get("operation", "")


def _traits(failures: Sequence[Json], ran_by_operation: dict[str, list[Axes]]) -> Traits:
    """Each trait narrows the cases that ran the most, so one that merely follows is dropped."""
    failed = list(map(_where, failures))
    ran = [axes for name in set(map(_operation, failures)) for axes in ran_by_operation[name]]
    seen = {axis: {axes[axis] for axes in failed} for axis in failed[0]
            if axis != "operation" and all(axis in axes for axes in failed)}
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


def _title(members: Sequence[Json], traits: Traits) -> str:
    operations = set(map(_operation, members))
    subject = (_listed(operations) if "" not in operations else
               plural(len({entry_name(case["test"]) for case in members}), "test"))
    only = "; ".join(f"{axis}={_listed(values)}" for axis, values in traits.items())
    return f"{_symptom(members[0])} in {subject}" + (f", only with {only}" if only else "")


def find_causes(failures: Sequence[Json], cases: Sequence[Json]) -> list[Cause]:
    """`cases` is the whole run, which holds `failures`. Largest group first."""
    ran: dict[str, list[Axes]] = {}
    for case in cases if failures else ():
        if case["verdict"] == "pass" or is_red(case):
            ran.setdefault(_operation(case), []).append(_where(case))
    groups = []
    for similar in group(failures, _symptom):
        explains_itself = _symptom(similar[0]) in _SELF_EXPLAINING
        groups += (group(similar, reason_without_numbers) if explains_itself
                   else _across_operations(similar, ran))
    return [Cause(_title(members, _traits(members, ran) if rank < _MOST_SEARCHED else {}), members)
            for rank, members in enumerate(sorted(groups, key=len, reverse=True))]
