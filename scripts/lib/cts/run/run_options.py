"""The options of a run, which scripts/conform and scripts/run-tests share with the executable."""

from __future__ import annotations

import argparse
import os
import re
import shutil
from decimal import Decimal
from pathlib import Path
from typing import Callable

from cts.console import Parser
from cts.results import shards
from cts.results.fields import Json
from cts.tables import OPTIONS

_ROWS = {row["name"]: row for row in OPTIONS if not row.get("executable_only")}
LEVELS = tuple(_ROWS["level"]["pattern"].split("|"))
FILTER_HELP = """
A FILTER is a test's name or part of one, a tag such as atomicMin, or a Catch2
filter such as 'Unit_atomicAdd_* - float'. A test runs if any filter selects it.
Without a filter, all tests run except the benchmarks.
"""
EXIT_HELP = """Exit code: 0 if the gate is green, 1 if it is red, and 2 if an error kept the
suite from testing, such as bad input or a missing GPU."""
MANUAL = "docs/running.md, and docs/options.md for every option"


def matching(pattern: str, wanted: str,
             allows: Callable[[str], bool] = lambda _: True) -> Callable[[str], str]:
    def check(text: str) -> str:
        if not (re.fullmatch(pattern, text, re.DOTALL) and allows(text)):
            raise argparse.ArgumentTypeError(f"'{text}' is not {wanted}")
        return text
    return check


def checker(name: str) -> Callable[[str], str]:
    """Catches a typo before the build."""
    row = _ROWS[name]

    def allows(text: str) -> bool:
        if "most" in row and text[0].isdigit():
            return bool(Decimal(str(row["least"])) <= Decimal(text) <= row["most"])
        return name != "shard" or shards.is_shard(text)
    return matching(row.get("pattern", ".*"), row.get("wanted", ""), allows)


def _known_issues(text: str) -> str:
    if text == "none":
        return text
    path = os.path.abspath(text)
    if not os.path.isfile(path):
        raise argparse.ArgumentTypeError(f"there is no file '{text}'")
    if ":" in path:
        raise argparse.ArgumentTypeError(f"'{path}' has a colon, which this option cannot take")
    return path


def _compiler(text: str) -> str:
    path = shutil.which(text)
    if not path:
        raise argparse.ArgumentTypeError(f"there is no program '{text}'")
    return os.path.abspath(path)


def _refuse_case(_: str) -> str:
    raise argparse.ArgumentTypeError(
        "the scripts run whole tests. To run one case, use the 'replay:' command of its failure, "
        "or the executable: bin/hip-atomics-cts 'TEST' --case 'NAME'")


# A replay command must work from any directory.
_PATHS = {"known-issues": _known_issues, "compiler": _compiler, "reproducer": os.path.abspath}


def add_results_dir(parser: Parser) -> None:
    parser.add_argument("--results-dir", metavar="DIR", type=Path,
                        default=os.environ.get("CTS_RESULTS_DIR") or None,
                        help="where to write the results; default results/ in the build "
                        "directory or installed tree")


def add_to(parser: Parser) -> None:
    parser.add_argument("filters", metavar="FILTER", nargs="*", help="the tests to run; see above")
    for name, row in _ROWS.items():
        how: Json = {"action": "store_const", "const": "1"}
        if "value" in row:
            how = {"action": "append" if "separator" in row else "store", "metavar": row["value"],
                   "type": _PATHS.get(name) or checker(name)}
        parser.add_argument(*filter(None, (row.get("short"), f"--{name}")), help=row["help"], **how)
    parser.add_argument("--case", type=_refuse_case, help=argparse.SUPPRESS)
    parser.set_defaults(shard=os.environ.get("CTS_SHARD") or None)
    parser.add_argument(
        "--runtime", choices=("own", "rocm"), default=os.environ.get("CTS_RUNTIME") or None,
        help="the HIP runtime to use on hipsim, the simulator: hipsim's own (default), or AMD's")
    parser.add_argument(
        "-j", "--jobs", metavar="N", type=matching("[1-9][0-9]*", "a whole number from 1"),
        help="spread the tests over N processes, each on a GPU of its own; default 1, or on "
        "hipsim one per core")


def variables(options: argparse.Namespace) -> dict[str, str]:
    """The options, as the variables that the executable and ctest's hooks also read."""
    values = {"CTS_RUNTIME": options.runtime, "CTEST_PARALLEL_LEVEL": options.jobs}
    for name, row in _ROWS.items():
        value = getattr(options, name.replace("-", "_"))
        if name == "known-issues" and options.bisect:  # to git, a known issue is a bad commit too
            value = ["none", *(value or ())]
        if "variable" in row:
            values[row["variable"]] = row["separator"].join(value) if type(value) is list else value
    return {name: value for name, value in values.items() if value is not None}


def with_flags_attached(arguments: list[str]) -> list[str]:
    """argparse would take flags that stand as a word of their own for an option."""
    words = iter(arguments)
    return [f"{word}={next(words, '')}" if word == "--compiler-flags" else word for word in words]


def without_help(arguments: list[str]) -> list[str]:
    return [word for word in arguments if word not in ("-h", "--help")]
