"""The tables in scripts/lib/tables, which the scripts share with the executable."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any


def _table(name: str) -> Any:
    return json.loads((Path(__file__).parents[1] / "tables" / f"{name}.json").read_bytes())


OPTIONS: list[dict[str, Any]] = _table("options")
GATE: dict[str, Any] = _table("gate")
# A copy of include/cts/catalog, so that a report needs no build. A self-test keeps it current.
CATALOG: dict[str, list[str]] = _table("catalog")
