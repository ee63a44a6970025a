"""Packs results for the report's scripts, in columns that compress well."""

from __future__ import annotations

from typing import Callable, Sequence

from cts.axes import axes_of
from cts.causes import find_causes, group, reason, reason_without_numbers
from cts.console import clip, printable
from cts.records import Json, is_red

_LONGEST_MESSAGE = 20_000
# Stand for a case's names in its replay command, which is then the same for nearly all cases.
_TEST_MARK, _CASE_MARK = "\x01", "\x02"


def _replay_pattern(case: Json) -> str:
    pattern = printable(case.get("replay", ""))
    for name, mark in ((case["case"], _CASE_MARK), (case["test"], _TEST_MARK)):
        if name and name == printable(name):
            pattern = pattern.replace(name, mark)
    return pattern


def _compiler(case: Json) -> str:
    own = case.get("toolchain")
    return f"{own.get('compiler_vendor')} {own.get('compiler_version')}" if own else ""


def _field(name: str) -> Callable[[Json], str]:
    return lambda case: str(case.get(name, ""))


def _axis(name: str) -> Callable[[Json], str]:
    return lambda case: axes_of(case).get(name, "")


_COLUMNS: dict[str, Callable[[Json], str]] = {
    **{name: _field(name) for name in ("test", "case", "verdict", "kind", "known_issue", "part",
                                       "gpu")},
    **{name: _axis(name) for name in ("function", "operation", "type", "scope")},
    "state": lambda case: "fail" if is_red(case) else str(case["verdict"]),
    "message": lambda case: clip(case.get("message", ""), _LONGEST_MESSAGE),
    "compiler": _compiler,
    "time": lambda case: f"{case['seconds']:.2g}" if "seconds" in case else "",
}


def _column(texts: Sequence[str], clean: Callable[[str], str] = printable) -> Json:
    numbers: dict[str, int] = {}
    rows = [numbers.setdefault(text, len(numbers)) for text in texts]
    # Steps from row to row repeat far more than the numbers do.
    return {"values": list(map(clean, numbers)),
            "steps": [number - last for last, number in zip([0, *rows], rows)]}


def pack(results: Json) -> Json:
    cases = results["cases"]
    row_of = {id(case): row for row, case in enumerate(cases)}

    def listed(title: str, members: Sequence[Json], **more: str) -> Json:
        return {"title": printable(title), "rows": [row_of[id(case)] for case in members],
                **{key: printable(text) for key, text in more.items()}}

    def issues(verdict: str) -> list[Json]:
        return [listed(members[0].get("known_issue_summary", ""), members,
                       id=members[0].get("known_issue", "")) for members in
                group((case for case in cases if case["verdict"] == verdict),
                      _field("known_issue"))]

    def reasons(verdict: str) -> list[Json]:
        return [listed(reason(members[0]), members) for members in
                group((case for case in cases if case["verdict"] == verdict and reason(case)),
                      reason_without_numbers)]

    return {
        "columns": {**{name: _column(list(map(read, cases))) for name, read in _COLUMNS.items()},
                    "replay": _column(list(map(_replay_pattern, cases)), str)},
        "causes": [listed(cause.title, cause.cases, draft=cause.draft())
                   for cause in find_causes([case for case in cases if is_red(case)], cases)],
        "known": issues("known"), "fixed": issues("fixed"),
        "skips": reasons("skip"), "notes": reasons("pass"),
        "parts": [{**part, "name": printable(part["name"])} for part in results.get("parts", ())],
        # Seeds do not compress, and only a failure's is of use.
        "seed": {row: case.get("seed") for row, case in enumerate(cases) if "kind" in case},
        "histogram": {row: [{**bar, "outcome": printable(bar["outcome"])} for bar in bars]
                      for row, bars in enumerate(case.get("histogram") for case in cases) if bars},
        "known_issue_draft": {row: printable(case["known_issue_draft"])
                              for row, case in enumerate(cases) if "known_issue_draft" in case},
        "timing": {row: case["timing"] for row, case in enumerate(cases) if "timing" in case},
    }
