"""Checks who may include whom: topics are peers, and hipsim shares no code with the suite."""

from __future__ import annotations

import os
import re
from pathlib import Path, PurePosixPath
from typing import Iterator

from cts.console import say
from cts.tools import SOURCE_DIR

# The first pattern that matches a file's path names its layer. A topic is "topic NAME".
_LAYERS = (
    (r"(?:include/cts|src)/(catalog|abi|audit|known_bugs|runner|reproducer|compiler|gpu)/.*",
     r"\1"),
    (r"include/cts/[^/]+|src/utilities/.*", "utilities"),
    (r"kernels/common/.*", "kernels/common"),
    (r"(?:src/topics|kernels)/([^/]+)/.*", r"topic \1"),
    (r"unit/.*|src/[^/]+", "the executable"),
    (r"sim/.*", "sim"),
)
_SHARED = ("utilities", "catalog", "abi", "audit", "known_bugs", "runner", "reproducer", "compiler",
           "gpu")
# What each may include besides itself.
_BELOW = {
    "utilities": (),
    "catalog": ("utilities",),
    "abi": ("utilities", "catalog"),
    "audit": ("utilities", "catalog"),
    "known_bugs": ("utilities",),
    "runner": ("utilities", "catalog", "known_bugs"),
    "reproducer": ("utilities", "catalog", "known_bugs", "runner"),
    "compiler": ("utilities", "catalog", "runner"),
    "gpu": _SHARED,
    "kernels/common": _SHARED,
    "sim": (),
}
_ROOTS = ("include", "kernels", "sim", "src", "unit")
_SUFFIXES = (".cpp", ".h", ".hip", ".hpp", ".in", ".inc")
_INCLUDE = re.compile(r'\s*#\s*include\s*["<]([^">]+)[">]')


def _layer_of(path: str) -> str:
    matches = ((re.fullmatch(pattern, path), name) for pattern, name in _LAYERS)
    return next((match.expand(name) for match, name in matches if match), "")


def _may_include(path: str, header: str) -> bool:
    own, other = _layer_of(path), _layer_of(header)
    if own == other or own in _BELOW:
        return own == other or (other in _BELOW[own] and header.startswith("include/"))
    if other == "kernels/common":
        return path.startswith(("kernels/", "unit/"))
    if other.startswith("topic "):
        return own in ("topic benchmark", "the executable")
    return other in _SHARED and header.startswith("include/")


def _meant_by(name: str, path: str, files: list[str]) -> list[str]:
    """A file beside the includer comes first. Any other may be on the include path."""
    beside = os.path.normpath(PurePosixPath(path).parent / name)
    if beside in files:
        return [beside]
    return [file for file in files if f"/{file}".endswith(f"/{name}")]


def violations(root: Path) -> Iterator[str]:
    files = sorted(path.relative_to(root).as_posix() for top in _ROOTS
                   for path in (root / top).rglob("*") if path.suffix in _SUFFIXES)
    for path in files:
        if not _layer_of(path):
            yield f"{path}: is in no layer"
            continue
        for number, line in enumerate((root / path).read_text("utf-8-sig").splitlines(), 1):
            include = _INCLUDE.match(line)
            headers = _meant_by(include[1], path, files) if include else []
            if headers and not any(_may_include(path, header) for header in headers):
                yield f"{path}:{number}: {_layer_of(path)} may not include {headers[0]}"


def check() -> bool:
    found = list(violations(SOURCE_DIR))
    for violation in found:
        say(violation)
    return not found
