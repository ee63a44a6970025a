"""Checks what is read from records and results files, so that no reader trips over it later."""

from __future__ import annotations

import math
from pathlib import Path
from typing import Any, Dict

from cts.console import Refusal

Json = Dict[str, Any]

MAX_FILE_GIB = 4
NUMBER = (int, float)
_TYPE_NAMES = {str: "text", bool: "true or false", list: "a list", dict: "an object"}


def check_size(path: Path) -> None:
    if path.stat().st_size > MAX_FILE_GIB << 30:
        raise Refusal(f"{path} is larger than {MAX_FILE_GIB} GiB, the limit for records and "
                      "results; split the run with --shard")


def check_version(version: object, newest: int, what: str) -> None:
    if type(version) is not int or not 1 <= version <= newest:
        raise ValueError(f"{what} has version {version!r}, "
                         f"and this release reads versions 1 to {newest}")


def is_texts(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(text, str) for text in value)


def check_bugs(bugs: object) -> None:
    """What the witnesses showed. Raises ValueError."""
    check_fields(bugs, {}, "'bugs'")
    for bug in bugs.values() if isinstance(bugs, dict) else ():
        check_fields(bug, {"presence": str}, "a bug")
        check_fields(bug, dict.fromkeys(("summary", "why", "regression_of"), str), "a bug", False)


def check_witness(witness: Json) -> None:
    """Raises ValueError."""
    check_fields(witness, {"summary": str, "evidence": str}, "a witness")
    check_fields(witness, dict.fromkeys(witness, str), "a witness")


def check_date_and_lists(run: Json) -> None:
    """Of results, or of a record's first line. Raises ValueError."""
    if not is_texts([run.get("date") or ""]):
        raise ValueError("'date' must be a text")
    for key in ("filters", "hosts", "known_issue_files", "reproducers"):
        if not is_texts(run.get(key) or []):
            raise ValueError(f"'{key}' must be a list of texts")


def check_fields(value: object, types: dict[str, Any], what: str, required: bool = True) -> None:
    """Raises ValueError. Fields that `types` does not name may be anything."""
    if not isinstance(value, dict):
        raise ValueError(f"{what} is not a JSON object")
    if required and types.keys() - value.keys():
        raise ValueError(f"{what} lacks {', '.join(sorted(types.keys() - value.keys()))}")
    for name, field in value.items():
        wanted = types.get(name, object)
        if not isinstance(field, wanted) or (wanted is NUMBER and not 0 <= field < math.inf):
            raise ValueError(f"'{name}' of {what} must be "
                             f"{_TYPE_NAMES.get(wanted, 'a number, and not negative')}")
