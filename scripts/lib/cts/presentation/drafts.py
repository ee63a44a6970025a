"""Writes the known-issue entries that failures draft, for one failure or for a group."""

from __future__ import annotations

import json
import re
from typing import Sequence

from cts.results.fields import Json

_MOST_NAMED = 8
_HINTS = {"summary": "   # what the toolchain does wrong",
          "evidence": "  # the header line, the IR or ISA, or a public report"}


def _key(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else json.dumps(name, ensure_ascii=False)


def _line(key: str, value: str | list[str]) -> str:
    """JSON's texts and lists are TOML's too."""
    long = isinstance(value, list) and len(value) > 2 and len(str(value)) > 80
    return (f"{key} = {json.dumps(value, ensure_ascii=False, indent=2 if long else None)}"
            f"{'' if value else _HINTS.get(key, '')}\n")


def _exact_glob(text: str) -> str:
    return re.sub(r"([\\*?[])", r"\\\1", text)


def _common(tables: Sequence[Json]) -> list[str]:
    """An entry fits only where each of its keys does, so a key that one case lacks has to go."""
    return [key for key in tables[0] if all(key in table for table in tables)]


def _joined(values: Sequence[str | list[str]]) -> str | list[str]:
    if isinstance(values[0], str):
        return values[0]
    return sorted({text for texts in values for text in texts})


def entry_for(cases: Sequence[Json]) -> str:
    """TOML that covers those of the cases that have a draft. Many are told by their parameters."""
    drafted = [case for case in cases if "draft" in case]
    if not drafted:
        return ""
    drafts = [case["draft"] for case in drafted]
    entry = {_key(key): _joined([draft[key] for draft in drafts]) for key in _common(drafts)}
    if len(entry.get("cases", ())) > _MOST_NAMED:
        del entry["cases"]
        if all("function" in case for case in drafted):
            entry["functions"] = sorted({_exact_glob(case["function"]) for case in drafted})
        tables = [case.get("parameters", {}) for case in drafted]
        entry.update({f"parameters.{_key(key)}": sorted({_exact_glob(each[key]) for each in tables})
                      for key in _common(tables)})
    return "[[issue]]\n" + "".join(_line(key, value) for key, value in entry.items())
