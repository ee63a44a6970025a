"""Prints the instruction or loop that each atomic function and type compiles to.

It also says on which kinds of memory that code does not work. It needs a build
or an installation of the suite, but no GPU.
"""

from __future__ import annotations

import os
import subprocess
import tempfile
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Iterable, Sequence

from cts.console import GREEN, Parser, Refusal, printable, say
from cts.presentation import instruction_table, summary
from cts.presentation.remarks import gist, group, headline
from cts.results import runs
from cts.results.fields import Json
from cts.results.run_directory import output_for
from cts.run import listing
from cts.run.run_options import with_flags_attached
from cts.run.tree import Tree, add_tree_option, last_words

_VARIABLES = {"compiler": "CTS_COMPILER", "compiler_flags": "CTS_COMPILER_FLAGS",
              "target": "CTS_TARGETS"}
_TEST = "Compiles_To - "


def _select(names: Iterable[str], globs: Sequence[str]) -> set[str]:
    matches = {glob: {name for name in names if fnmatchcase(name, glob)} for glob in globs}
    for glob, found in matches.items():
        if not found:
            raise Refusal(f"no function in the table matches '{glob}'")
    return set().union(*matches.values())


def _compile(executable: Path, globs: Sequence[str], options: Sequence[str]) -> Json:
    if not executable.is_file():
        raise Refusal(f"there is no {executable}; name a build directory or an installed tree "
                      "with --tree")
    functions = _select([name.removeprefix(_TEST)
                         for name in listing.list_names(executable, "[compiles-to]")], globs)
    with tempfile.TemporaryDirectory(prefix="hip-atomics-cts-") as records:
        suite = subprocess.run(
            [executable, ",".join(_TEST + name for name in sorted(functions)),
             "--record-dir", records, *options],
            env={name: value for name, value in os.environ.items()
                 if name in _VARIABLES.values() or not name.startswith("CTS_")},
            stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
            encoding="utf-8", errors="replace")
        if suite.returncode not in (0, 4):
            raise Refusal(last_words(suite.stdout).removeprefix("hip-atomics-cts: "))
        return runs.load([Path(records)])


def _render(run: Json, globs: Sequence[str]) -> str:
    cases = list(filter(instruction_table.form_of, run["cases"]))
    if not cases:
        why = next(filter(None, map(headline, run["cases"])), "")
        raise Refusal("no case in these results says what a function compiles to; only the "
                      f"[lowering] tests record that{f' ({why})' if why else ''}")
    functions = _select({str(case.get("function")) for case in cases}, globs)
    cases = [case for case in cases if str(case.get("function")) in functions]
    unread = group((case for case in cases if instruction_table.form_of(case) == "unread"), gist)
    forms = set(map(instruction_table.form_of, cases))
    legend = "\n".join(f"{form}: {meaning}" for form, meaning in instruction_table.FORMS.items()
                       if form in forms - {"unread"})
    return printable("\n\n".join([
        f"{summary.describe_release(run)}: {summary.describe_compiler(run)}",
        *map(instruction_table.render, instruction_table.tables_of(cases)),
        *filter(None, [legend]),
        *(f"unread: {headline(similar[0])}" for similar in unread)]))


def main(arguments: list[str]) -> int:
    parser = Parser("compiles-to", __doc__,
                    "Exit code: 0 if the table was printed, and 2 for bad input.",
                    "docs/compiler.md")
    parser.add_argument("functions", metavar="FUNCTION", nargs="*",
                        help="a name, or a pattern such as '__*_fetch_add'; default all functions")
    parser.add_argument("--compiler", metavar="PATH", action="append",
                        help="the clang to compile with; default the one that built the suite")
    parser.add_argument("--compiler-flags", metavar="FLAGS", action="append",
                        help="extra flags to compile with; repeatable")
    parser.add_argument("--target", metavar="ARCH", action="append",
                        help="the architectures to compile for, such as gfx90a,gfx942; default "
                        "the GPU's, or else the build's; repeatable")
    parser.add_argument("--results", metavar="PATH", type=Path,
                        help="compile nothing, and print the table from the results of a run")
    add_tree_option(parser, "to use")
    parser.add_argument("-o", "--output", metavar="DIR", type=Path,
                        help="also write results to DIR, for scripts/compare and scripts/report")
    options = parser.parse_intermixed_args(with_flags_attached(arguments))
    passed_on = [f"--{name.replace('_', '-')}={value}"
                 for name in _VARIABLES for value in getattr(options, name) or ()]
    if options.results and (passed_on or options.output):
        raise Refusal("--results compiles nothing, so it cannot be used with --compiler, "
                      "--compiler-flags, --target or --output")
    globs = options.functions or ["*"]
    output = options.output and output_for(options.output, [])
    run = (runs.load([options.results]) if options.results
           else _compile(Tree(options.tree).executable, globs, passed_on))
    say(_render(run, globs))
    if output:
        output.store(run)
    return GREEN
