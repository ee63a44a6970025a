"""What is said of a case beside its verdict, and how cases with like remarks are grouped."""

from __future__ import annotations

import re
from collections import Counter
from functools import lru_cache
from typing import Callable, Hashable, Iterable, Sequence, TypeVar

from cts.console import plural
from cts.results.fields import Json
from cts.results.outcomes import outcomes_of

Item = TypeVar("Item")

# The kinds of pass that show less than others do: what such a case is, and what it lacks.
_WEAKNESSES = {
    "litmus": ("litmus case", "whose control never failed"),
    "program": ("program", "whose control never failed"),
    "scope": ("lowering check", "that could not read the scope in the IR"),
}


def group(items: Iterable[Item], key: Callable[[Item], Hashable]) -> list[list[Item]]:
    """Largest group first."""
    groups: dict[Hashable, list[Item]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return sorted(groups.values(), key=len, reverse=True)


def is_notable(case: Json) -> bool:
    """Most cases are plain passes, and each look at all of them is felt at the end of a run."""
    return (case["verdict"] != "pass" or "reason" in case or "message" in case
            or "timing" in case or "red" in case or "longest_launch" in case)


def headline(case: Json) -> str:
    return str(case.get("message", "")).partition("\n")[0]


def bug_of(case: Json) -> str:
    """Of a waived failure. An entry without a witness is a bug of its own."""
    return str(case["verdict"] == "known" and case.get("bug") or case.get("known_issue", ""))


def bugs_present(results: Json) -> dict[str, Json]:
    return {name: bug for name, bug in results.get("bugs", {}).items()
            if bug["presence"] == "present"}


def remark(case: Json) -> str:
    if "known_issue" in case:
        return f"{bug_of(case)}: {case.get('known_issue_summary', '')}"
    return headline(case)


@lru_cache(maxsize=1024)
def _without_numbers(text: str) -> str:
    return re.sub(r"-?\b\d[\w.+-]*", "", text)


def gist(case: Json) -> tuple[str, str]:
    """Equal for cases that say the same but for a size, an address or a version."""
    return case.get("reason", ""), _without_numbers(headline(case))


def waived_outcomes(cases: Iterable[Json]) -> list[Json]:
    """A case comes once for each known bug that it failed by."""
    return [outcome for case in cases if case["verdict"] in ("known", "fail", "error")
            for outcome in {bug_of(each): each for each in outcomes_of([case])
                            if "known_issue" in each}.values()]


def weakness_of(case: Json) -> str:
    """Empty unless the case is a weaker pass."""
    reason = case.get("reason") if case["verdict"] == "pass" else None
    if reason == "unconfirmed":
        return "litmus" if "litmus" in case.get("parameters", {}) else "program"
    return "scope" if reason == "unknown-scope" else ""


def weaker_passes(cases: Sequence[Json]) -> dict[str, str]:
    """For each weakness that some case has, the words that count them."""
    counts = Counter(map(weakness_of, cases))
    return {name: f"{plural(counts[name], noun)} {lack}"
            for name, (noun, lack) in _WEAKNESSES.items() if counts[name]}
