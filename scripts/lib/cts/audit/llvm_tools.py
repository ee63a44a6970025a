"""Finds the LLVM tools that belong to a clang."""

from __future__ import annotations

import os
import shutil
from functools import lru_cache
from pathlib import Path

from cts.audit.program import output_of
from cts.console import Refusal


@lru_cache(maxsize=None)
def tool_of(compiler: str, name: str) -> str:
    """The compiler may be a link or a script, so it is asked where it is installed."""
    resources = output_of([compiler, "-print-resource-dir"]).strip()
    folder = Path(os.path.normpath(Path(resources, "../../../bin")))
    path = shutil.which(str(folder / name))
    if not path:
        raise Refusal(f"there is no {name} in {folder}, beside {compiler}; install it, or name a "
                      "clang that has it with --compiler")
    return path
