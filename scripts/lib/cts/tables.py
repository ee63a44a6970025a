"""The tables in scripts/lib/tables, which the executable has built in."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any


def _table(name: str) -> Any:
    return json.loads((Path(__file__).parents[1] / "tables" / f"{name}.json").read_bytes())


OPTIONS: list[dict[str, Any]] = _table("options")
GATE: dict[str, Any] = _table("gate")
