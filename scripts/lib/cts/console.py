"""Exit codes, messages and argument parsing that every command shares."""

from __future__ import annotations

import argparse
import os
import re
import signal
import sys
from typing import Callable, NoReturn, Sequence

from cts.tables import GATE

GREEN, RED, ERROR = (int(GATE["exit_codes"][gate]) for gate in ("green", "red", "error"))
INTERRUPTED = 130

_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


class Refusal(Exception):
    """Bad input or a missing prerequisite. The message names the cause."""


class Parser(argparse.ArgumentParser):
    """Reports a bad option in one line, and takes no abbreviations, which new options break."""

    def __init__(self, command: str, description: str | None, epilog: str = "",
                 manual: str = "") -> None:
        epilog += f"\n\nManual: {manual}" if manual else ""
        super().__init__(prog=f"scripts/{command}", description=description, epilog=epilog.lstrip(),
                         allow_abbrev=False, formatter_class=argparse.RawDescriptionHelpFormatter)

    def error(self, message: str) -> NoReturn:
        raise Refusal(f"{message} (see --help)")


def printable(text: str) -> str:
    """Compiler output may hold what steers a terminal, or what XML and UTF-8 cannot carry."""
    return _UNPRINTABLE.sub("\ufffd", text.replace("\r\n", "\n"))


def clip(line: str, width: int = 160) -> str:
    return line if len(line) <= width else line[:width - 3] + "..."


def say(message: str) -> None:
    try:
        print(message, flush=True)
    except BrokenPipeError:  # as under `| head`; the exit code must still be the gate's
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def markdown_table(rows: Sequence[Sequence[str]]) -> str:
    """The first row is the heading."""
    lines = ["| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |" for row in rows]
    return "\n".join([lines[0], "|" + "---|" * len(rows[0]), *lines[1:]])


def _interrupt_once(*_: object) -> NoReturn:
    """`timeout` sends its signal twice, and the second must not break off the clearing up."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: None)
    raise KeyboardInterrupt


def run_main(name: str, main: Callable[[list[str]], int], arguments: list[str]) -> int:
    # A batch system ends a job with SIGTERM; what has finished must be kept then too.
    signal.signal(signal.SIGTERM, _interrupt_once)
    if signal.getsignal(signal.SIGINT) != signal.SIG_IGN:
        signal.signal(signal.SIGINT, _interrupt_once)
    # git would take the usual code of a refusal for a bad commit.
    refused = int(GATE["bisect"]["cannot_test"]) if "--bisect" in arguments else ERROR
    try:
        return main(arguments)
    except (Refusal, OSError) as error:
        print(f"{name}: {error}", file=sys.stderr)
        return refused
    except MemoryError:
        print(f"{name}: out of memory", file=sys.stderr)
        return refused
    except KeyboardInterrupt:
        print(f"{name}: interrupted", file=sys.stderr)
        return INTERRUPTED
