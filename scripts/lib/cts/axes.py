"""Reads a case's axes off its name and its test's: function, operation, type, scope and so on."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Dict

from cts.records import Json

Axes = Dict[str, str]

# A value is one word, or a type of several.
_AXIS = re.compile(r"(?<!\S)([a-z][\w-]*)=(\S+(?: (?:char|short|int|long)(?!\S))*)")
_FUNCTION = re.compile(r"__(?:hip|scoped)_atomic_[a-z_]*[a-z]|"
                       r"(?:safeA|unsafeA|a)tomic[A-Z][A-Za-z]*(?:_system)?")
_DECORATION = re.compile(r"^__[a-z]+_atomic_(fetch_)?|^[a-z]*[Aa]tomic|"
                         r"(_fetch|_n|_strong|_weak|_system|NoRet)$")
_SYNONYMS = {"cas": "compare-exchange", "compare_exchange": "compare-exchange", "exch": "exchange",
             "uinc": "inc", "udec": "dec"}


@lru_cache(maxsize=None)
def _axes_in(name: str) -> Axes:
    axes = dict(_AXIS.findall(name))
    function = _FUNCTION.search(name)
    if function:
        operation = _DECORATION.sub("", function[0]).lower()
        axes.update(function=function[0], operation=_SYNONYMS.get(operation, operation))
    return axes


@lru_cache(maxsize=None)
def _axes_of_test(test: str) -> Axes:
    """What follows the dash is a type, or else the function that the test is for."""
    parameter = test.partition(" - ")[2]
    is_type = parameter and not parameter.startswith("__") and not _FUNCTION.fullmatch(parameter)
    return {**_axes_in(test), **({"type": parameter} if is_type else {})}


def axes_of(case: Json) -> Axes:
    return {**_axes_of_test(case["test"]), **_axes_in(case["case"])}
