"""A shard is written I/N, and holds the ctest entries whose key leaves I - 1 when divided by N."""

from __future__ import annotations

import re
from collections import Counter
from typing import Sequence

from cts.tables import OPTIONS

_OPTION = next(row for row in OPTIONS if row["name"] == "shard")
WANTED: str = _OPTION["wanted"]
FLAW = "the shards are"  # how each of flaws() begins


def is_shard(text: object) -> bool:
    index, _, total = str(text).partition("/")
    return bool(re.fullmatch(_OPTION["pattern"], str(text))) and int(index) <= int(total)


def flaws(shards: Sequence[str]) -> list[str]:
    """What keeps these shards from being one whole run."""
    totals = sorted({int(shard.partition("/")[2]) for shard in shards})
    if len(totals) > 1:
        return [f"{FLAW} of different splits: into {' and '.join(map(str, totals))}"]
    found = Counter(shards)
    expected = [f"{index}/{total}" for total in totals for index in range(1, total + 1)]
    groups = {"missing": [shard for shard in expected if not found[shard]],
              "repeated": [shard for shard in expected if found[shard] > 1]}
    return [f"{FLAW} not one complete set; {how}: {', '.join(names)}"
            for how, names in groups.items() if names]
