"""What each function compiles to, from the `facts` of the lowering cases (see docs/compiler.md)."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Iterable, Sequence

from cts.results.fields import Json

USES = ("global, agent scope", "global, system scope", "generic", "shared")
# What a cell says if the call is no single native instruction.
FORMS = {
    "loop": "The call is a compare-exchange loop, not one native instruction.",
    "absent": "This toolchain does not have the function for this type.",
    "crashes": "The compiler crashes on the call.",
    "unread": "The suite could not compile the call, or found no atomic in its machine code.",
}
_EFFECTS = {"does-nothing": "does nothing", "loses-system-scope": "loses system scope"}
_MEMORIES = {"on_fine_grained": "on fine-grained device memory",
             "over_pcie": "on fine-grained memory across PCIe, the host's or a peer's"}
_WIDEST_CELL = 28


@dataclass
class Table:
    title: str
    headings: Sequence[str]
    rows: list[tuple[str, list[str]]] = field(default_factory=list)  # a function, and its cells
    notes: list[str] = field(default_factory=list)  # a cell's [1] is the first


def form_of(case: Json) -> str:
    """Empty for a case that has no place in the table."""
    return str(case.get("facts", {}).get("form", ""))


def use_of(case: Json) -> str:
    parameters = case.get("parameters", {})
    space = str(parameters.get("space", ""))
    return f"global, {parameters.get('scope')} scope" if space == "global" else space


def code_of(case: Json) -> str:
    native = form_of(case) == "native"
    return " + ".join(case["facts"].get("instructions", "").split()) if native else form_of(case)


def _remarks(case: Json) -> list[str]:
    facts = case["facts"]
    return [*(["first tests which memory the pointer is in"] if "tests_space" in facts else []),
            *(f"{_EFFECTS.get(facts[key], facts[key])} {memory}"
              for key, memory in _MEMORIES.items() if key in facts)]


def describe(case: Json) -> str:
    """All that the table says of a case, without footnotes."""
    return "; ".join([code_of(case), *_remarks(case)])


def _cell(case: Json | None, notes: list[str]) -> str:
    if case is None:
        return ""
    notes += [remark for remark in _remarks(case) if remark not in notes]
    marks = ",".join(map(str, sorted(notes.index(remark) + 1 for remark in _remarks(case))))
    return f"{code_of(case)} [{marks}]" if marks else code_of(case)


def _fill(table: Table, rows: Iterable[tuple[str, str, tuple[str, ...]]]) -> Table:
    """Of (function, type, cells), the types of a function that have the same cells share a row."""
    types: dict[tuple[str, tuple[str, ...]], list[str]] = {}
    for function, value_type, cells in rows:
        types.setdefault((function, cells), []).append(value_type)
    table.rows = [(function, [", ".join(names), *cells])
                  for (function, cells), names in types.items()]
    return table


def _differ(case: Json, twin: Json) -> bool:
    return describe(case) != describe(twin) and "unread" not in (form_of(case), form_of(twin))


def _tables_of(target: str, cases: Sequence[Json]) -> list[Table]:
    subjects: dict[tuple[str, str], dict[str, Json]] = {}
    for case in sorted(cases, key=lambda case: str(case.get("function"))):
        subject = str(case.get("function")), case.get("parameters", {}).get("type", "any type")
        columns = [use_of(case)] if use_of(case) else USES
        subjects.setdefault(subject, {}).update(dict.fromkeys(columns, case))

    whole = Table(target, ("type", *USES))
    _fill(whole, ((*subject, tuple(_cell(uses.get(use), whole.notes) for use in USES))
                  for subject, uses in subjects.items()))

    differences = Table(f"{target}: where __scoped_atomic_* differs from __hip_atomic_*",
                        ("type", "memory", "scoped", "HIP", "kernel's instructions"),
                        notes=whole.notes)
    rows = []
    for (function, value_type), uses in subjects.items():
        for use, case in uses.items():
            twin = subjects.get((case["facts"].get("twin"), value_type), {}).get(use)
            if twin and _differ(case, twin):
                lengths = " against ".join(each["facts"].get("length", "0")
                                           for each in (case, twin))
                rows.append((function, value_type, (use, _cell(case, differences.notes),
                                                    _cell(twin, differences.notes), lengths)))
    return [whole, _fill(differences, rows)] if rows else [whole]


def tables_of(cases: Iterable[Json]) -> list[Table]:
    by_target: dict[str, list[Json]] = {}
    for case in filter(form_of, cases):
        by_target.setdefault(case.get("parameters", {}).get("target", ""), []).append(case)
    return [table for target, own in by_target.items() for table in _tables_of(target, own)]


def _wrap(cell: str) -> list[str]:
    """A line ends only between types or between instructions."""
    lines: list[str] = []
    for piece in re.split(r"(?<=[,+]) ", cell):
        if lines and len(lines[-1]) + len(piece) < _WIDEST_CELL:
            lines[-1] += f" {piece}"
        else:
            lines.append(piece)
    return lines


def render(table: Table) -> str:
    wrapped = [list(map(_wrap, cells))
               for cells in (table.headings, *(cells for _, cells in table.rows))]
    widths = [max(len(line) for cell in column for line in cell) for column in zip(*wrapped)]

    def lines_of(cells: Sequence[Sequence[str]]) -> list[str]:
        """A row's further lines are indented, so that its first stands out."""
        return ["  " + "  ".join((" " * min(number, 1) + piece).ljust(width + 1)
                                 for piece, width in zip(pieces, widths)).rstrip()
                for number, pieces in enumerate(zip_longest(*cells, fillvalue=""))]

    lines = [table.title, *lines_of(wrapped[0])]
    last = None
    for (function, _), cells in zip(table.rows, wrapped[1:]):
        lines += [function] * (function != last) + lines_of(cells)
        last = function
    lines += [f"[{number}] {note}" for number, note in enumerate(table.notes, 1)]
    return "\n".join(lines)
