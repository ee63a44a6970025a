"""Lists what changed between two runs, and says whether that blocks the candidate.

The candidate is blocked if a case regressed, is missing, began to skip or ended
in an error, or if either run is incomplete. It is also blocked if it ran on a
device that tests less than the baseline's, such as a simulator instead of a GPU.
"""

from __future__ import annotations

import argparse
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Hashable, Sequence

from cts.console import GREEN, RED, Parser, clip, plural, printable, say
from cts.presentation.causes import find_causes
from cts.presentation.comparison import BLOCKING, TITLES, Change, Comparison, compare, describe_run
from cts.presentation.instruction_table import code_of, describe, use_of
from cts.presentation.remarks import gist, group, remark
from cts.results import runs
from cts.results.fields import Json
from cts.run.listing import entry_name

_GROUPS_SHOWN = 6
_LONGEST_IN_MARKDOWN = 600


@dataclass
class _Group:
    heading: str
    cases: list[Json]


def _heading(kind: str, change: Change) -> str:
    before, after = change.before or {}, change.after or {}
    if kind in ("slower", "faster"):
        old, new = (case["timing"]["median"] / max(case["timing"]["operations"], 1)
                    for case in (before, after))
        return f"{max(old, new) / min(old, new):.1f} times {kind}"
    if kind == "looped":
        return f"was {code_of(before)}"
    if kind == "recompiled":
        return f"{use_of(after) or 'any memory'}: {describe(before)} -> {describe(after)}"
    if kind == "vanished" or (kind == "new" and not before):
        return entry_name(change.case["test"])
    if kind == "fixed":
        return f"was {remark(before) if 'known_issue' in before else before.get('kind', 'fail')}"
    if kind == "new":
        return f"was skipped: {remark(before)}"
    if kind == "varies":
        return " -> ".join(case.get("reason", case["verdict"]) for case in (before, after))
    if kind == "note":
        return f"now: {remark(after)}" if remark(after) else f"was: {remark(before)}"
    return remark(after)


def _groups(kind: str, comparison: Comparison) -> list[_Group]:
    changes = comparison.changes[kind]
    if kind in ("regressed", "failing"):
        causes = find_causes([change.case for change in changes], comparison.candidate["cases"])
        return [_Group(cause.title, cause.cases) for cause in causes]

    def key(change: Change) -> Hashable:
        if kind == "note" and change.before and change.after:
            noted = change.after if remark(change.after) else change.before
            return noted is change.after, gist(noted)
        return _heading(kind, change)
    return [_Group(_heading(kind, similar[0]), [change.case for change in similar])
            for similar in group(changes, key)]


def _name(case: Json) -> str:
    return f"{case['test']}: {case['case']}" if case["case"] else str(case["test"])


class _Text:
    """How each kind of line is written. Whatever came from a run goes through `quote`."""

    verdict, fact, section = "compare: {}", "{}: {}", "\n{}: {}"
    group, detail, item = "  {:>7,}  {}", "           {}{}", "  {}"

    @staticmethod
    def quote(text: str, whole: bool = False) -> str:
        line = printable(text).replace("\n", " ")
        return line if whole else clip(line)


class _Markdown(_Text):
    verdict, fact, section = "### hip-atomics-cts: {}\n", "- **{}:** {}", "\n**{}: {}**\n"
    group, detail, item = "- {:,} × {}", "  - {}{}", "- {}"

    @staticmethod
    def quote(text: str, whole: bool = False) -> str:
        """A code span shows anything as it is, if its fence is longer than any within."""
        line = _Text.quote(text, whole=True)
        line = line if whole else clip(line, _LONGEST_IN_MARKDOWN)
        fence = "`" * (1 + max(map(len, re.findall("`+", line)), default=0))
        return f"{fence} {line} {fence}"


def _section(kind: str, comparison: Comparison, style: type[_Text], everything: bool) -> list[str]:
    groups = _groups(kind, comparison)
    shown = groups if everything else groups[:_GROUPS_SHOWN]
    lines = [style.section.format(TITLES[kind], plural(len(comparison.changes[kind]), "case"))]
    for similar in shown:
        lines.append(style.group.format(len(similar.cases), style.quote(similar.heading)))
        first = similar.cases[0]
        lead = "" if everything or len(similar.cases) == 1 else "such as "
        lines += [style.detail.format(lead, style.quote(_name(case), whole=everything))
                  for case in (similar.cases if everything else [first])]
        if kind == "regressed":
            lines.append(style.detail.format("", style.quote(remark(first))))
            lines.append(style.detail.format("replay: ",
                                             style.quote(first.get("replay", ""), whole=True)))
    rest = groups[len(shown):]
    if rest:
        lines.append(style.group.format(sum(len(similar.cases) for similar in rest),
                                        f"in {plural(len(rest), 'more group')} (see --all)"))
    return lines


def _items(title: str, summaries: dict[str, str], style: type[_Text]) -> list[str]:
    lines = [style.item.format(style.quote(f"{name}: {summary}", whole=True))
             for name, summary in summaries.items()]
    return [style.section.format(title, len(lines)), *lines] if lines else []


def _obstacles(comparison: Comparison, blocking: Sequence[str],
               options: argparse.Namespace) -> list[str]:
    def count(*kinds: str) -> int:
        return sum(len(comparison.changes[kind]) for kind in kinds if kind in blocking)
    regressions, lost = count("regressed", "waived"), count("vanished", "skipping")
    found = {plural(regressions, "regression"): regressions,
             f"{plural(lost, 'case')} no longer run": lost,
             plural(count("errors"), "error"): count("errors"),
             "a run that is incomplete or invalid": len(comparison.problems()),
             "a simulated candidate against a hardware baseline (see --accept-simulated)":
                 comparison.trades_hardware_for_simulation() and not options.accept_simulated,
             "sequential memory in place of weak memory (see --accept-sequential)":
                 comparison.trades_weak_for_sequential() and not options.accept_sequential}
    return [text for text, present in found.items() if present]


def _render(comparison: Comparison, obstacles: Sequence[str], style: type[_Text],
            everything: bool) -> str:
    facts = [("Baseline", describe_run(comparison.baseline)),
             ("Candidate", describe_run(comparison.candidate)),
             *(("Caution", caution) for caution in comparison.cautions()),
             *(("Problem", problem) for problem in comparison.problems()),
             ("Unchanged", plural(comparison.unchanged, "case"))]
    lines = [style.fact.format(name, style.quote(text, whole=True)) for name, text in facts]
    lines += _items("Known bugs that are new in the candidate",
                    comparison.bugs_that_went("absent", "present"), style)
    lines += _items("Known bugs that the candidate fixes",
                    comparison.bugs_that_went("present", "absent"), style)
    lines += _items("Litmus outcomes that the hardware showed, and hipsim never did",
                    comparison.outcomes_that_hipsim_lacks(), style)
    for kind in TITLES:
        if comparison.changes[kind]:
            lines += _section(kind, comparison, style, everything)
    still_red = ", but the candidate is red" if comparison.candidate["gate"] == "red" else ""
    verdict = style.verdict.format(f"blocked by {', '.join(obstacles)}" if obstacles
                                   else f"nothing blocks{still_red}")
    return "\n".join([verdict, *lines] if style is _Markdown else [*lines, "", verdict])


def main(arguments: list[str]) -> int:
    parser = Parser("compare", __doc__,
                    "Exit code: 0 if nothing blocks, 1 if something does, and 2 for bad input.",
                    "docs/gating.md")
    parser.add_argument("baseline", metavar="BASELINE", type=Path,
                        help=f"the run to compare against: {runs.PATH_HELP}")
    parser.add_argument("candidate", metavar="CANDIDATE", type=Path,
                        help="the new run, in any of the same forms")
    parser.add_argument("--markdown", action="store_true",
                        help="print Markdown, for example for a pull request")
    parser.add_argument("--all", action="store_true",
                        help="list every case that changed, and not only the largest groups")
    parser.add_argument("--accept-known", action="store_true",
                        help="do not block on a regression that a known issue waives")
    parser.add_argument("--accept-simulated", action="store_true",
                        help="do not block if the baseline ran on a GPU and the candidate on "
                        "hipsim, the simulator")
    parser.add_argument("--accept-sequential", action="store_true",
                        help="do not block if only the candidate ran on hipsim's sequential "
                        "memory, which cannot show ordering bugs")
    options = parser.parse_args(arguments)
    comparison = compare(runs.load([options.baseline]), runs.load([options.candidate]))
    blocking = [kind for kind in BLOCKING if not (kind == "waived" and options.accept_known)]
    obstacles = _obstacles(comparison, blocking, options)
    say(_render(comparison, obstacles, _Markdown if options.markdown else _Text, options.all))
    return RED if obstacles else GREEN
