"""Prints findings as a compiler prints its diagnostics, and then what was judged."""

from __future__ import annotations

import os
import re
import textwrap
from collections import Counter, defaultdict
from pathlib import Path
from typing import Callable, Hashable, Iterator, Sequence

from cts.audit.program import Finding, Location, Result
from cts.console import clip, plural
from cts.known_bugs.program import Bug

Instance = tuple[Finding, Result]

_MOST_INSTANCES = 6
_MOST_CALLERS = 4
_TOOLCHAIN_HEADER = re.compile(r"/include/hip/|/lib/clang/")
_INNERMOST_BRACKETS = re.compile(r"<[^<>]*>|\([^()]*\)")


def shown(path: Path) -> str:
    relative = os.path.relpath(path)
    return str(path) if relative.startswith("..") else relative


def _in_own_code(source: Sequence[Location]) -> Sequence[Location]:
    """Nobody wants to be shown the line of HIP's header that defines __syncthreads."""
    known = [each for each in source if each.line > 0]
    return [each for each in known if not _TOOLCHAIN_HEADER.search(str(each.file))] or known


def _template_of(name: str) -> str:
    count = 1
    while count:
        name, count = _INNERMOST_BRACKETS.subn("", name)
    return name


def _without_parameters(name: str) -> str:
    """Instances differ in their template arguments, which the parameters only repeat."""
    head, bracket, _ = name.rpartition(">(")
    return head.removeprefix("void ") + ">" if bracket else name


def groups_of(results: Sequence[Result]) -> list[list[Instance]]:
    """The errors come first."""
    groups: dict[Hashable, list[Instance]] = defaultdict(list)
    for result in results:
        for finding in result.findings:
            place = tuple(_in_own_code(finding.source)) or (
                result.file, _template_of(finding.kernel))
            groups[place, result.target, finding.rule, finding.circumstance, finding.doubt].append(
                (finding, result))
    return sorted(groups.values(), key=lambda group: bool(group[0][0].doubt))


def _note(text: str) -> str:
    return textwrap.fill(text, 100, initial_indent="  ", subsequent_indent="    ",
                         break_long_words=False, break_on_hyphens=False)


def _bug_notes(bugs: Sequence[Bug], is_source: bool) -> Iterator[str]:
    for bug in bugs:
        releases = "which this compiler has" if is_source else f"of {bug.seen_in}"
        yield _note(f"note: this looks like {bug.name}, a known bug {releases}: {bug.summary}")
        yield _note(f"workaround: {bug.workaround}")
    if not bugs:
        yield _note("note: this looks like no known bug; docs/audit.md says how to confirm it")


def diagnostic(group: Sequence[Instance], is_whole: bool,
               bugs_behind: Callable[[Finding, Result], list[Bug]]) -> str:
    finding, result = group[0]
    source = _in_own_code(finding.source)
    place = (f"{shown(source[0].file)}:{source[0].line}:{source[0].column}" if source
             else shown(result.file))
    lines = [f"{place}: {'warning' if finding.doubt else 'error'}: {result.target}: "
             f"{finding.detail} [{finding.rule}]"]
    lines += [f"  inlined at {shown(caller.file)}:{caller.line}"
              for caller in source[1:None if is_whole else 1 + _MOST_CALLERS]]
    kernels = Counter(_without_parameters(each.kernel) for each, _ in group)
    for kernel, count in list(kernels.items())[:None if is_whole else _MOST_INSTANCES]:
        lines.append(f"  in {kernel if is_whole else clip(kernel)}"
                     + (f", {count} times" if count > 1 else ""))
    if not is_whole and len(kernels) > _MOST_INSTANCES:
        lines.append(f"  and in {plural(len(kernels) - _MOST_INSTANCES, 'more instance')}; "
                     "--all lists them")
    for text, own in finding.code:
        origin = [f"  ; {each.file.name}:{each.line}" for each in _in_own_code(own)[:1]]
        lines.append(f"    | {text:<56}{''.join(origin)}".rstrip())
    if finding.circumstance == "previous-trip":
        lines.append(_note("note: that path leads from one trip of a loop into the next"))
    if finding.doubt:
        lines.append(_note(f"note: this may be harmless: {finding.doubt}"))
    return "\n".join([*lines, *_bug_notes(bugs_behind(finding, result), bool(result.compiler))])


def summary(results: Sequence[Result], groups: Sequence[Sequence[Instance]]) -> str:
    parts: dict[tuple[str, bool], list[Result]] = defaultdict(list)
    for result in results:
        if result.has_code:
            parts[result.target, bool(result.compiler)].append(result)
    lines = []
    for (target, is_source), part in sorted(parts.items()):
        judged = sum(result.judged for result in part)
        not_judged = sum((result.not_judged for result in part), Counter[str]())
        files = {result.file for result in part}
        lines.append(
            f"{target}: judged {judged:,} of {judged + sum(not_judged.values()):,} "
            f"{'atomics, fences and barriers' if is_source else 'write-backs and invalidates'} in "
            f"{shown(*files) if len(files) == 1 else plural(len(files), 'file')}")
        lines += [f"  {count:,} not judged, because {reason}"
                  for reason, count in not_judged.items()]
    counts = []
    for noun, has_doubt in (("error", False), ("warning", True)):
        sizes = [len(group) for group in groups if bool(group[0][0].doubt) == has_doubt]
        counts.append(plural(len(sizes), noun)
                      + (f" in {sum(sizes):,} places" if sum(sizes) > len(sizes) else ""))
    return "\n".join([*lines, " and ".join(counts)])
