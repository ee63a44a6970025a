"""Exit codes, messages and argument parsing that every command shares."""

from __future__ import annotations

import argparse
import signal
import sys
from typing import Callable, NoReturn, Sequence

GREEN = 0
RED = 1
NOTHING_TESTED = 2
INTERRUPTED = 130


class Refusal(Exception):
    """Bad input or a missing prerequisite. The message names the cause."""


class Parser(argparse.ArgumentParser):
    """Reports a bad option in one line, and takes no abbreviations, which new options break."""

    def __init__(self, command: str, description: str | None, epilog: str = "") -> None:
        super().__init__(prog=f"scripts/{command}", description=description, epilog=epilog,
                         allow_abbrev=False, formatter_class=argparse.RawDescriptionHelpFormatter)

    def error(self, message: str) -> NoReturn:
        raise Refusal(f"{message} (see --help)")


def say(message: str) -> None:
    print(message, flush=True)


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def markdown_table(rows: Sequence[Sequence[str]]) -> str:
    """The first row is the heading."""
    lines = ["| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |" for row in rows]
    return "\n".join([lines[0], "|" + "---|" * len(rows[0]), *lines[1:]])


def run_main(name: str, main: Callable[[list[str]], int], arguments: list[str]) -> int:
    # A batch system ends a job with SIGTERM; what has finished must be kept then too.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        return main(arguments)
    except (Refusal, OSError) as error:
        print(f"{name}: {error}", file=sys.stderr)
        return NOTHING_TESTED
    except KeyboardInterrupt:
        print(f"{name}: interrupted", file=sys.stderr)
        return INTERRUPTED
