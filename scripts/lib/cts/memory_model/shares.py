"""Counts how many of the weak outcomes that the controls may show did occur in some runs."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Sequence

from cts.console import GREEN, Refusal, markdown_table, say
from cts.results.attempts import cases_of
from cts.results.records import read_records


@dataclass
class Share:
    seen: int = 0
    allowed: int = 0

    def __str__(self) -> str:
        return f"{self.seen / self.allowed:.0%}" if self.allowed else "-"


def _column_of(parties: str) -> str:
    distances = set(parties.split(","))
    return ("Blocks or GPUs" if distances <= {"blocks", "gpus"}
            else "One wave" if distances == {"lanes"}
            else "One block" if distances == {"waves"} else "Mixed")


def print_shares(folders: Sequence[Path]) -> int:
    columns = ("Blocks or GPUs", "Mixed", "One block", "One wave")
    shares: dict[tuple[str, str], Share] = defaultdict(Share)
    for folder in folders:
        for case in cases_of(read_records(folder), None):
            if not case["test"].startswith("Unit_Memory_Model_") or case["verdict"] != "pass":
                continue
            weak = [row for row in case["histogram"] if row["forbidden"]]
            for family in (case["parameters"]["litmus"], "all"):
                share = shares[family, _column_of(case["parameters"]["parties"])]
                share.seen += sum(row["control"] > 0 for row in weak)
                share.allowed += len(weak)
    if not shares:
        raise Refusal("these records hold no generated litmus test that passed")
    families = sorted({family for family, _ in shares})
    say(markdown_table([("Family", *columns), *(
        (family, *(str(shares[family, column]) for column in columns)) for family in families)]))
    return GREEN
