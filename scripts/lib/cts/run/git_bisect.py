"""--bisect: exit codes as `git bisect run` reads them, by the rule of src/runner/bisect.cpp."""

from __future__ import annotations

import functools
import sys
from typing import Callable

from cts.console import RED, Refusal
from cts.results.records import Json

CANNOT_BE_TESTED = 125
_NOT_BUILT = ("compiler-crash", "missing-api")

Main = Callable[[list[str]], int]


def code_when_red(results: Json) -> int:
    went_wrong = any(case["verdict"] == "fail" and case.get("kind") not in _NOT_BUILT
                     for case in results["cases"])
    return RED if went_wrong else CANNOT_BE_TESTED


def skipping_when_refused(main: Main) -> Main:
    """git would take the usual code of a refusal for a bad commit."""
    @functools.wraps(main)
    def guarded(arguments: list[str]) -> int:
        try:
            return main(arguments)
        except (Refusal, OSError) as error:
            if "--bisect" not in arguments:
                raise
            print(f"cannot test this commit: {error}", file=sys.stderr)
            return CANNOT_BE_TESTED
    return guarded
