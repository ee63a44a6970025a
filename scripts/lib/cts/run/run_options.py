"""The options of a run, which scripts/conform and scripts/run-tests share."""

from __future__ import annotations

import argparse
import os
import re
import shutil
from pathlib import Path
from typing import Callable

from cts.console import Parser
from cts.results import shards

LEVELS = ("quick", "standard", "full")
FILTER_HELP = """
A FILTER is a test's name or part of one, a tag, or a Catch2 filter such as
'Unit_atomicAdd_Positive - float'. The run takes what any filter selects.
"""
_MAX_ITERATIONS = 1_000_000
_MAX_DURATION = 10_000_000


def matching(pattern: str, wanted: str) -> Callable[[str], str]:
    """Catches a typo before the build; the executable checks the limits."""
    def check(text: str) -> str:
        if not re.fullmatch(pattern, text):
            raise argparse.ArgumentTypeError(f"'{text}' is not {wanted}")
        return text
    return check


def _known_issues(text: str) -> str:
    if text == "none":
        return text
    path = os.path.abspath(text)
    if not os.path.isfile(path):
        raise argparse.ArgumentTypeError(f"there is no file '{text}'")
    if ":" in path:
        raise argparse.ArgumentTypeError(f"'{path}' has a colon, which separates these files")
    return path


def _shard(text: str) -> str:
    if not shards.is_shard(text):
        raise argparse.ArgumentTypeError(f"'{text}' is not {shards.WANTED}")
    return text


def _iterations(text: str) -> str:
    if not (re.fullmatch("[0-9]{1,9}", text) and 1 <= int(text) <= _MAX_ITERATIONS):
        raise argparse.ArgumentTypeError(
            f"'{text}' is not a whole number from 1 to {_MAX_ITERATIONS}")
    return text


def _compiler(text: str) -> str:
    """A replay command must work from any directory."""
    path = shutil.which(text)
    if not path:
        raise argparse.ArgumentTypeError(f"there is no program '{text}'")
    return os.path.abspath(path)


_seconds = matching(r"[0-9]+(\.[0-9]+)?", "a number of seconds")


def _duration(text: str) -> float:
    if not 0 < float(_seconds(text)) <= _MAX_DURATION:
        raise argparse.ArgumentTypeError(f"'{text}' is not above 0 and at most {_MAX_DURATION}")
    return float(text)


def add_results_dir(parser: Parser) -> None:
    parser.add_argument("--results-dir", metavar="DIR", type=Path,
                        default=os.environ.get("CTS_RESULTS_DIR") or None,
                        help="default: results in the build directory or installed tree")


def add_to(parser: Parser) -> None:
    add = parser.add_argument
    whole_number = matching("[0-9]+", "a whole number")
    add("filters", metavar="FILTER", nargs="*")
    add("--level", choices=LEVELS, help="how much to run; default standard")
    add("--runtime", choices=("own", "rocm"), default=os.environ.get("CTS_RUNTIME") or None,
        help="simulate, with hipsim's own HIP runtime (default) or with AMD's above hipsim")
    add("--known-issues", metavar="FILE|none", type=_known_issues, action="append",
        help="add a file of known issues, or leave out the project's")
    add("--require", metavar="TAG", action="append",
        help="the tests with this tag must have what they need")
    add("--seed", metavar="N", type=whole_number, help="what every case's data derives from")
    add("-I", "--iterations", metavar="N", type=_iterations, help="seeds for each case")
    add("--device-index", metavar="N|all", type=matching("[0-9]+|all", "a whole number or 'all'"),
        help="the GPU to test, or all of them at once")
    add("--duration", metavar="S", type=_duration, default=0,
        help="go round the tests with new seeds for this many seconds, the broadest first")
    add("-j", "--jobs", metavar="N", type=matching("[1-9][0-9]*", "a whole number from 1"),
        help="tests at a time, each on a GPU of its own; default 1, on hipsim one for each core")
    add("--threads", metavar="N", type=matching("[1-9][0-9]*", "a whole number from 1"),
        help="cases at a time on each GPU; default one for each core, up to 16, and on hipsim 1")
    add("--shard", metavar="I/N", type=_shard, default=os.environ.get("CTS_SHARD") or None,
        help="run one of N parts; scripts/merge joins their results")
    add("--compiler", metavar="PATH", type=_compiler,
        help="test this clang, which compiles the kernels at run time")
    add("--compiler-flags", metavar="FLAGS", action="append",
        help="compile the kernels at run time, with these flags")
    add("--target", metavar="ARCH", dest="targets", action="append",
        help="what the lowering tests compile for")
    add("--reproducer", metavar="DIR", type=lambda text: str(Path(text).absolute()),
        help="write a small stand-alone program there for each failure")
    add("--bisect", action="store_true", help="exit with 0, 1 or 125, as git bisect run expects")
    add("--deadline", metavar="S", type=_seconds,
        help="when a case counts as hung")
    add("--fixed-is-failure", action="store_const", const="1",
        help="a known issue that no longer occurs is red")
    add("--allow-other-release", action="store_const", const="1",
        help="accept a HIP runtime or hipRTC of another release than the build's headers")


def variables(options: argparse.Namespace) -> dict[str, str]:
    """The executable's options, as the variables that it also reads."""
    names = ("level", "iterations", "device_index", "known_issues", "require", "seed", "deadline",
             "allow_other_release", "fixed_is_failure", "shard", "compiler", "runtime",
             "reproducer", "threads")
    values = {f"CTS_{name.upper()}": getattr(options, name) for name in names}
    values["CTS_TARGETS"] = options.targets and ",".join(options.targets)
    values["CTS_COMPILER_FLAGS"] = options.compiler_flags and " ".join(options.compiler_flags)
    if options.bisect:  # a known issue is as bad a commit as any other
        values["CTS_KNOWN_ISSUES"] = ["none", *(options.known_issues or ())]
    values["CTEST_PARALLEL_LEVEL"] = options.jobs
    return {name: ":".join(value) if isinstance(value, list) else value
            for name, value in values.items() if value is not None}


def with_flags_attached(arguments: list[str]) -> list[str]:
    """argparse would take flags that stand as a word of their own for an option."""
    words = iter(arguments)
    return [f"{word}={next(words, '')}" if word == "--compiler-flags" else word for word in words]


def without_help(arguments: list[str]) -> list[str]:
    return [word for word in arguments if word not in ("-h", "--help")]
