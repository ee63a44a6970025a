"""Looks for lost synchronization in the GPU code of any HIP source or binary. It needs no GPU.

A source is compiled, and its machine code must keep every order that its LLVM IR
asks for. A binary has no IR, so only its cache write-backs and invalidates are
checked.
"""

from __future__ import annotations

import shlex
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stdout
from pathlib import Path
from typing import Callable, Iterator, List, Sequence

from cts.audit import binaries, report, sources
from cts.audit.known_bugs import KnownBugs
from cts.audit.program import Auditor, Result
from cts.console import ERROR, GREEN, RED, Parser, Refusal, printable, say
from cts.progress import Progress
from cts.run.run_options import with_flags_attached
from cts.run.tree import add_tree_option
from cts.tools import cores

Job = Callable[[], List[Result]]


def _jobs_for(path: Path, compilation: sources.Compilation,
              unpacking: Callable[[], binaries.Unpacking]) -> list[Job]:
    if path.is_dir():
        raise Refusal("it is a directory; name the files in it, or its compile_commands.json")
    with path.open("rb") as file:
        if file.read(64).startswith(binaries.MAGICS):
            return unpacking().jobs(path)
    if path.suffix == ".json":
        return [job for source in sources.read_database(path) for job in compilation.jobs(source)]
    if path.suffix in sources.SUFFIXES:
        return compilation.jobs(sources.Source(path, Path.cwd()))
    raise Refusal("it is no ELF file and no offload bundle, and its name does not end in .json or "
                  + ", ".join(sources.SUFFIXES))


def _run(jobs: dict[Path, list[Job]]) -> dict[Path, list[Result]]:
    results: dict[Path, list[Result]] = {path: [] for path in jobs}
    pool = ThreadPoolExecutor(cores())
    # The findings alone go to standard output.
    with redirect_stdout(sys.stderr):
        progress = Progress("auditing")
        try:
            futures = [(path, pool.submit(job)) for path, own in jobs.items() for job in own]
            for done, (path, future) in enumerate(futures):
                progress.show(done, len(futures), last=path.name)
                results[path] += future.result()
        finally:
            pool.shutdown(cancel_futures=True)
            progress.close()
    return results


def _obstacles(path: Path, results: Sequence[Result], targets: Sequence[str]) -> Iterator[str]:
    """Why an input, or a part of it, could not be judged."""
    for result in results:
        if result.error:
            target = "" if result.target in result.error else f"{result.target}: "
            yield f"{report.shown(result.file)}: {target}{result.error}"
    if any(result.error and not result.target for result in results):
        return
    present = sorted({result.target for result in results})
    names = {*present, *(target.partition(":")[0] for target in present)}
    absent = [target for target in targets if target not in names]
    if present and absent:
        yield (f"{report.shown(path)}: it has no code for {', '.join(absent)}, but only for "
               + ", ".join(present))
    elif not any(result.has_code or result.error for result in results):
        yield f"{report.shown(path)}: it holds no GPU code"
    elif any(result.not_judged for result in results) and not any(
            result.judged for result in results):
        yield f"{report.shown(path)}: none of its synchronization could be judged"


def _parser() -> Parser:
    parser = Parser("audit", __doc__, "Exit code: 0 if nothing was found, 1 if something was, "
                    "and 2 if an input, or one\nof its targets, could not be judged.",
                    "docs/audit.md")
    parser.add_argument("files", metavar="FILE", nargs="+", type=Path,
                        help="a HIP source, a compile_commands.json, a code object, an offload "
                        "bundle, an object file, an executable or a shared library")
    parser.add_argument("--compiler", metavar="PATH",
                        help="the clang to compile with, and whose LLVM tools to use; default that "
                        "of compile_commands.json, or else the one that built the suite")
    parser.add_argument("--compiler-flags", metavar="FLAGS", action="append", default=[],
                        help="extra flags to compile sources with; repeatable")
    parser.add_argument("--target", metavar="ARCH", action="append", default=[],
                        help="the architectures to judge, such as gfx90a,gfx942; default all "
                        "that a binary or a command has, or else the build's; repeatable")
    parser.add_argument("--all", action="store_true",
                        help="list every instance of a template, by its whole name")
    add_tree_option(parser, "to use")
    return parser


def main(arguments: list[str]) -> int:
    options = _parser().parse_intermixed_args(with_flags_attached(arguments))
    targets = list(dict.fromkeys(" ".join(options.target).replace(",", " ").split()))
    try:
        flags = [flag for text in options.compiler_flags for flag in shlex.split(text)]
    except ValueError as error:
        raise Refusal(f"--compiler-flags cannot be split into words: {error}") from None
    auditor = Auditor(options.tree)
    for target in targets:
        auditor.require_rules(target)
    compilation = sources.Compilation(auditor, options.compiler, flags, targets)

    def unpacking() -> binaries.Unpacking:
        return binaries.Unpacking(auditor, compilation.toolchain()[0], targets)

    jobs: dict[Path, list[Job]] = {}
    obstacles = []
    for path in (file.absolute() for file in options.files):
        try:
            jobs[path] = _jobs_for(path, compilation, unpacking)
        except (Refusal, OSError) as error:
            obstacles.append(f"{report.shown(path)}: {getattr(error, 'strerror', None) or error}")
    results = []
    for path, own in _run(jobs).items():
        obstacles += _obstacles(path, own, targets)
        results += own

    groups = report.groups_of(results)
    bugs = KnownBugs(options.tree)
    for group in groups:
        say(printable(report.diagnostic(group, options.all, bugs.behind)) + "\n")
    if any(result.has_code for result in results):
        say(printable(report.summary(results, groups)))
    for obstacle in dict.fromkeys(obstacles):
        print(printable(f"audit: {obstacle}"), file=sys.stderr)
    return ERROR if obstacles else RED if groups else GREEN
