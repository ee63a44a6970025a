"""Says whether anything has changed that the result of a slow check depends on."""

from __future__ import annotations

import hashlib
import os
from typing import Sequence

from cts.tools import SOURCE_DIR

_SOURCES = ("CMakeLists.txt", "known-issues.toml", "cmake/**/*", "include/**/*", "kernels/**/*",
            "known_bugs/*", "memory_model/**/*", "rtc_negative/**/*", "scripts/**/*", "sim/**/*",
            "src/**/*", "unit/**/*", "tests/CMakeLists.txt", "tests/build/*")


def fingerprint(check: object, more_sources: Sequence[str] = ()) -> str:
    """Of the check's own settings, the environment and all that builds and runs the suite."""
    settings = sorted(item for item in os.environ.items()
                      if item[0].startswith(("CTS_", "HIP", "ROCM_"))
                      and item[0] not in ("CTS_TOOLS_DIR", "CTS_CRASH_CACHE_DIR"))
    digest = hashlib.sha256(repr((check, settings)).encode())
    for pattern in (*_SOURCES, *more_sources):
        for path in sorted(SOURCE_DIR.glob(pattern)):
            if path.is_file() and path.parent.name != "__pycache__":
                digest.update(bytes(path.relative_to(SOURCE_DIR)) + path.read_bytes())
    return digest.hexdigest()
