"""Packs results for the report's scripts, in columns that compress well."""

from __future__ import annotations

from typing import Callable, Sequence

from cts.console import clip, printable
from cts.presentation.causes import find_causes
from cts.presentation.drafts import entry_for
from cts.presentation.instruction_table import FORMS, Table, tables_of
from cts.presentation.remarks import (bug_of, gist, group, headline, remark, weaker_passes,
                                      weakness_of)
from cts.results.fields import Json
from cts.results.outcomes import OTHERS, is_red
from cts.run.listing import entry_name
from cts.tables import CATALOG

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


def _parameter(name: str) -> Callable[[Json], str]:
    return lambda case: str(case.get("parameters", {}).get(name, ""))


def _state(case: Json) -> str:
    return "fail" if is_red(case) else "weaker" if weakness_of(case) else str(case["verdict"])


def _message(case: Json) -> str:
    others = (f"Also {other.get('kind', other['verdict'])}, with seed {other.get('seed')}: "
              f"{remark(other)}" for other in case.get(OTHERS, ()))
    return clip("\n\n".join([case.get("message", ""), *others]), _LONGEST_MESSAGE)


_COLUMNS: dict[str, Callable[[Json], str]] = {
    **{name: _field(name) for name in ("test", "case", "topic", "function", "operation", "verdict",
                                       "kind", "reason", "explanation", "known_issue", "part",
                                       "gpu")},
    **{name: _parameter(name) for name in ("type", "scope", "litmus")},
    "entry": lambda case: entry_name(case["test"]),
    "state": _state,
    "weaker": weakness_of,
    "bug": lambda case: bug_of(case) or str(case.get("bug", "")),
    "message": _message,
    "compiler": _compiler,
    "time": lambda case: f"{case['seconds']:.2g}" if "seconds" in case else "",
}


def _column(texts: Sequence[str], clean: Callable[[str], str] = printable) -> Json:
    numbers: dict[str, int] = {}
    rows = [numbers.setdefault(text, len(numbers)) for text in texts]
    # Steps from row to row repeat far more than the numbers do.
    return {"values": list(map(clean, numbers)),
            "steps": [number - last for last, number in zip([0, *rows], rows)]}


def _printable(table: Json) -> Json:
    return {printable(key): printable(value) if isinstance(value, str) else value
            for key, value in table.items()}


def _table(table: Table) -> Json:
    return {"title": printable(table.title), "headings": ["function", *table.headings],
            "rows": [list(map(printable, (function, *cells))) for function, cells in table.rows],
            "notes": list(map(printable, table.notes))}


def pack(results: Json) -> Json:
    cases = results["cases"]
    row_of = {id(case): row for row, case in enumerate(cases)}

    def listed(title: str, members: Sequence[Json], **more: str) -> Json:
        return {"title": printable(title), "rows": [row_of[id(case)] for case in members],
                **{key: printable(text) for key, text in more.items()}}

    def issues(verdict: str) -> list[Json]:
        return [listed(members[0].get("known_issue_summary", ""), members,
                       id=bug_of(members[0])) for members in
                group((case for case in cases if case["verdict"] == verdict), bug_of)]

    def reasons(verdict: str) -> list[Json]:
        return [listed(headline(members[0]), members, id=members[0].get("reason", ""))
                for members in group((case for case in cases if case["verdict"] == verdict
                                      and (verdict != "pass" or any(gist(case)))), gist)]

    def by_row(field: str, read: Callable[[Json], object]) -> dict[int, object]:
        return {row: read(case) for row, case in enumerate(cases) if case.get(field)}

    return {
        "catalog": CATALOG, "forms": FORMS, "weaker": weaker_passes(cases),
        "columns": {**{name: _column(list(map(read, cases))) for name, read in _COLUMNS.items()},
                    "replay": _column(list(map(_replay_pattern, cases)), str)},
        "causes": [listed(cause.title, cause.cases, draft=entry_for(cause.cases))
                   for cause in find_causes([case for case in cases if is_red(case)], cases)],
        "known": issues("known"), "fixed": issues("fixed"),
        "errors": reasons("error"), "skips": reasons("skip"), "notes": reasons("pass"),
        "issues": [_printable({**issue, "id": name})
                   for name, issue in results["known_issues"].items()],
        "witnesses": [_printable({**witness, "name": name})
                      for name, witness in results.get("witnesses", {}).items()],
        "bugs": [_printable({**bug, "name": name}) for name, bug in results.get("bugs", {}).items()
                 if bug["presence"] != "absent"],
        "parts": list(map(_printable, results.get("parts", ()))),
        "gpus": list(map(_printable, results.get("gpus", ()))),
        "instructions": list(map(_table, tables_of(cases))),
        "sparse": {
            # Seeds do not compress, and only a failure's is of use.
            "seed": by_row("kind", lambda case: case.get("seed")),
            "histogram": by_row("histogram", lambda case: list(map(_printable, case["histogram"]))),
            "draft": by_row("draft", lambda case: printable(entry_for([case]))),
            "timing": by_row("timing", lambda case: case["timing"]),
            "parameters": by_row("timing", lambda case: _printable(case.get("parameters", {}))),
        },
    }
