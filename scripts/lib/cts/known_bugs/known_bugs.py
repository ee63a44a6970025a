"""Says which of the known compiler and HIP bugs a toolchain has.

It compiles each bug's witness, a small source file that shows the bug, and so
needs no GPU and no build of the suite. Each line of output has "present",
"absent" or "unknown", and then a bug's name and summary.
"""

from __future__ import annotations

import argparse
import shlex
import sys
from collections import Counter
from pathlib import Path
from typing import Sequence

from cts.console import GREEN, Parser, Refusal, printable, say
from cts.known_bugs.page import page_of
from cts.known_bugs.program import Bug, all_bugs, ask
from cts.known_bugs.toolchain import banner_of, find_toolchain
from cts.run.run_options import with_flags_attached

_PRESENCES = ("present", "unknown", "absent")


def _parse(arguments: list[str]) -> argparse.Namespace:
    parser = Parser("known-bugs", __doc__,
                    "Exit code: 0 whichever bugs it finds, and 2 if it cannot check.",
                    "docs/compiler.md, and docs/bugs.md for the list of bugs")
    add = parser.add_argument
    add("--compiler", metavar="PATH", help="the clang to check; default the installed ROCm's")
    add("--compiler-flags", metavar="FLAGS", action="append", default=[],
        help="the flags that you build with, which are added after -O3; repeatable")
    add("--target", metavar="ARCH", action="append", default=[],
        help="the architecture to check, such as gfx942; by default each bug is checked on one "
        "that it is known to affect; with several, a bug is present if any has it")
    add("--with-needed-flags", action="store_true",
        help="also find bugs that show only with certain flags, such as -mcumode, by adding them")
    add("--report", metavar="BUG",
        help="write a bug report for this bug in BUG/issue.md; nothing is sent")
    add("--output", metavar="DIR", type=Path, default=Path(),
        help="where --report puts its folder; default the current directory")
    add("--table", action="store_true", help="print the text of docs/bugs.md, and check nothing")
    return parser.parse_args(with_flags_attached(arguments))


def _lines(bugs: Sequence[Bug], rows: Sequence[Sequence[str]], flags: str) -> list[tuple[str, str]]:
    """A bug without a row concerns no target that the compiler has."""
    lines = []
    for bug in bugs:
        presence, why = min(((row[2], row[3]) for row in rows if row[0] == bug.name),
                            key=lambda found: _PRESENCES.index(found[0]), default=("absent", ""))
        if presence != "present" and bug.needs and bug.needs.split()[-1] not in flags:
            presence, why = "absent", f"it shows only with {bug.needs}"
        lines.append((presence, f"{presence:8} {bug.name}  {bug.summary}{why and f' ({why})'}"))
    return sorted(lines, key=lambda line: _PRESENCES.index(line[0]))


def main(arguments: list[str]) -> int:
    options = _parse(arguments)
    if options.table:
        say(page_of(all_bugs()))
        return GREEN
    compiler, paths = find_toolchain(options.compiler)
    banner = banner_of(compiler)
    given = " ".join(options.compiler_flags)
    try:
        toolchain = [compiler, ",".join(options.target) or "own", *paths, "-O3",
                     *shlex.split(given)]
    except ValueError as error:
        raise Refusal(f"--compiler-flags: {error}") from None
    if options.report:
        folder = options.output.absolute() / options.report
        ask("report", str(folder), options.report, *toolchain)
        say(f"Wrote {folder / 'issue.md'}")
        return GREEN

    bugs = all_bugs()
    rows = ask("needed" if options.with_needed_flags else "judge", *toolchain)
    used = " ".join([given, *(bug.needs for bug in bugs if options.with_needed_flags)])
    lines = _lines(bugs, rows, used)
    say(printable("\n".join(line for _, line in lines)))
    counts = Counter(presence for presence, _ in lines)
    print(printable(f"\n{banner}: {', '.join(f'{counts[each]} {each}' for each in _PRESENCES)}."
                    f"\nEach bug's trigger and workaround are in known_bugs/NAME.hip."),
          file=sys.stderr)
    return GREEN
