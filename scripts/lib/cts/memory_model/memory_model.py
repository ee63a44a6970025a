"""Works on the memory model in memory_model/, and on the litmus tests that are made from it.

All commands but shares need herdtools7, which scripts/current-rocm has.
"""

from __future__ import annotations

from pathlib import Path

from cts.console import Parser, Refusal
from cts.memory_model.corpus import compare
from cts.memory_model.generate import generate
from cts.memory_model.shares import print_shares

_COMMANDS = """commands:
  generate [FAMILY...]  write the tests of these families, or of all, to memory_model/tests/
  check [FAMILY...]     exit with 1 if generate would change anything
  compare DIR           compare the model with the published verdicts of Dat3M's tests in DIR
  shares DIR...         print the share of the allowed weak outcomes that occurred in the runs
                        whose records are in these folders"""


def main(arguments: list[str]) -> int:
    parser = Parser("memory-model", __doc__, _COMMANDS, "docs/memory-model.md")
    parser.add_argument("command", metavar="COMMAND", help="one from the list below",
                        choices=("generate", "check", "compare", "shares"))
    parser.add_argument("operands", metavar="OPERAND", nargs="*", help="what that command takes")
    options = parser.parse_args(arguments)
    if options.command in ("generate", "check"):
        return generate(options.operands, only_checks=options.command == "check")
    folders = [Path(operand) for operand in options.operands]
    if options.command == "shares":
        return print_shares(folders)
    if len(folders) != 1:
        raise Refusal("compare takes one folder (see --help)")
    return compare(folders[0])
