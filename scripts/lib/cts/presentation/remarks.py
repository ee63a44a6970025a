"""What is said of a case beside its verdict, and how cases with like remarks are grouped."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Callable, Hashable, Iterable, Sequence, TypeVar

from cts.results.fields import Json
from cts.results.outcomes import outcomes_of

Item = TypeVar("Item")

# Passes that vouch for less than others do, by their reason.
UNPROVEN = {
    "unconfirmed": "unconfirmed by a litmus control",
    "unknown-scope": "with a scope that the suite cannot read",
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


def is_unproven(case: Json) -> bool:
    return case["verdict"] == "pass" and case.get("reason") in UNPROVEN


def count_unproven(cases: Sequence[Json]) -> dict[str, int]:
    return {similar[0]["reason"]: len(similar)
            for similar in group(filter(is_unproven, cases), lambda case: str(case["reason"]))}
