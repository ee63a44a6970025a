"""Splits a code object, an offload bundle, an executable or a library into jobs."""

from __future__ import annotations

import mmap
import re
import tempfile
from functools import lru_cache, partial
from pathlib import Path
from typing import Callable, Sequence

from cts.audit import bundles, code_objects
from cts.audit.llvm_tools import tool_of
from cts.audit.program import Auditor, Result
from cts.console import Refusal

MAGICS = (code_objects.ELF, *bundles.MAGICS)


class Unpacking:
    """`compiler` only says which LLVM's tools to use. No `targets` stands for all."""

    def __init__(self, auditor: Auditor, compiler: str, targets: Sequence[str]) -> None:
        self._auditor, self._compiler, self._targets = auditor, compiler, targets
        self._objection_to = lru_cache(maxsize=None)(self._ask_for_rules)

    def jobs(self, path: Path) -> list[Callable[[], list[Result]]]:
        with path.open("rb") as file, mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ) as data:
            extents = [(0, len(data))]
            if data[:len(code_objects.ELF)] == code_objects.ELF:
                code_objects.require_whole(data[:64], len(data))
                description = code_objects.describe(self._compiler, path, "--file-header")
                if "AMDGPU" in description.partition("Section Headers:")[0]:
                    return [partial(self._judge_code_object, path, description)]
                extents = [(section.offset, min(section.offset + section.size, len(data)))
                           for section in code_objects.sections_in(description)
                           if section.name == ".hip_fatbin"]
            return [partial(self._judge_bundle, path, start, size)
                    for extent in extents for start, size in bundles.bundles_in(data, *extent)]

    def _ask_for_rules(self, target: str) -> str:
        try:
            self._auditor.require_rules(target)
        except Refusal as refusal:
            return str(refusal)
        return ""

    def _start(self, path: Path, target: str) -> Result:
        if self._targets and not {target, target.partition(":")[0]} & set(self._targets):
            return Result(path, target, is_left_out=True)
        return Result(path, target, error=self._objection_to(target))

    def _judge(self, code_object: Path, result: Result) -> None:
        try:
            code_objects.judge(self._auditor, self._compiler, code_object, result)
        except Refusal as refusal:
            result.error = str(refusal)

    def _judge_code_object(self, path: Path, description: str) -> list[Result]:
        target = re.search(r"Flags:.*\b(gfx[\w-]+)", description)
        if not target:
            return [Result(path, error="llvm-readelf does not know its target; name a newer clang "
                           "with --compiler")]
        result = self._start(path, target[1])
        if not result.is_left_out and not result.error:
            self._judge(path, result)
        return [result]

    def _judge_bundle(self, path: Path, start: int, size: int) -> list[Result]:
        with tempfile.TemporaryDirectory(prefix="hip-atomics-cts-") as scratch:
            try:
                bundler = tool_of(self._compiler, "clang-offload-bundler")
                bundle = Path(scratch, "bundle")
                with path.open("rb") as file:
                    file.seek(start)
                    bundle.write_bytes(file.read(size))
                results = {entry: self._start(path, target)
                           for entry, target in bundles.entries_of(bundler, bundle).items()}
                wanted = [entry for entry, result in results.items()
                          if not result.is_left_out and not result.error]
                for entry, code_object in zip(wanted, bundles.unbundle(bundler, bundle, wanted)):
                    self._judge(code_object, results[entry])
            except (Refusal, OSError) as error:
                return [Result(path, error=f"an offload bundle cannot be unpacked: {error}")]
        return list(results.values())
