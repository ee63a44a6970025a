"""A shard is written I/N, and holds the ctest entries whose key leaves I - 1 when divided by N."""

from __future__ import annotations

import re
from collections import Counter
from typing import Sequence

MAX_SHARDS = 1000
WANTED = f"I/N, with I from 1 to N and N at most {MAX_SHARDS}"
FLAW = "the shards are"  # how each of flaws() begins


def key_of(entry: str) -> int:
    """As in src/runner/shard.hpp."""
    key = 0
    for byte in entry.encode():
        key = (key * 257 + byte) % 1_000_003
    return key


def is_shard(text: object) -> bool:
    match = re.fullmatch(r"([1-9][0-9]{0,3})/([1-9][0-9]{0,3})", str(text))
    return match is not None and int(match[1]) <= int(match[2]) <= MAX_SHARDS


def holds(shard: str, entry: str) -> bool:
    index, total = map(int, shard.split("/"))
    return key_of(entry) % total + 1 == index


def flaws(shards: Sequence[str]) -> list[str]:
    """What keeps these shards from being one whole run."""
    totals = sorted({int(shard.partition("/")[2]) for shard in shards})
    if len(totals) > 1:
        return [f"{FLAW} of different splits: into {' and '.join(map(str, totals))}"]
    found = Counter(shards)
    expected = [f"{index}/{total}" for total in totals for index in range(1, total + 1)]
    groups = {"missing": [shard for shard in expected if not found[shard]],
              "repeated": [shard for shard in expected if found[shard] > 1]}
    return [f"{FLAW} not all there once; {how}: {', '.join(names)}"
            for how, names in groups.items() if names]
