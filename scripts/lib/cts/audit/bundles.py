"""Finds the offload bundles in a file, and takes the code objects out of them."""

from __future__ import annotations

import re
import struct
from mmap import mmap
from pathlib import Path
from typing import Iterator, Sequence

from cts.audit.program import output_of
from cts.console import Refusal

_PLAIN, _COMPRESSED = b"__CLANG_OFFLOAD_BUNDLE__", b"CCOB"
MAGICS = (_PLAIN, _COMPRESSED)
_NOT_PADDING = re.compile(rb"[^\0]")
_TARGET = re.compile(r"(?:gfx|amdgcnspirv).*")


def _size_at(data: mmap, start: int, end: int) -> int:
    """The bundler takes one bundle at a time. clang's ClangOffloadBundler.rst has the layouts."""
    if data[start:start + len(_PLAIN)] == _PLAIN:
        size = entry = len(_PLAIN) + 8
        for _ in range(struct.unpack_from("<Q", data, start + len(_PLAIN))[0]):
            offset, length, name_length = struct.unpack_from("<3Q", data, start + entry)
            entry += 24 + name_length
            size = max(size, entry, offset + length)
        return size
    if data[start:start + len(_COMPRESSED)] != _COMPRESSED:
        raise Refusal(f"it is damaged: no offload bundle starts at byte {start:,}")
    version, = struct.unpack_from("<H", data, start + 4)
    if version == 1:  # which does not give its size
        following = data.find(data[start:start + 8], start + 8, end)
        return (end if following < 0 else following) - start
    return max(8, int(struct.unpack_from("<I" if version == 2 else "<Q", data, start + 8)[0]))


def bundles_in(data: mmap, start: int, end: int) -> Iterator[tuple[int, int]]:
    """The start and size of each. A linker puts them one after another, with zeros between."""
    while first := _NOT_PADDING.search(data, start, end):
        try:
            size = _size_at(data, first.start(), end)
        except (struct.error, OverflowError):
            size = end + 1
        start = first.start() + size
        if start > end:
            raise Refusal(f"it is damaged: the bundle at byte {first.start():,} is cut short")
        yield first.start(), size


def entries_of(bundler: str, bundle: Path) -> dict[str, str]:
    """The target of each entry that is for a GPU."""
    entries = output_of([bundler, "--type=o", "--list", f"--input={bundle}"]).split()
    if not entries:
        raise Refusal("clang-offload-bundler finds nothing in one of its offload bundles")
    return {entry: target[0] for entry in entries if (target := _TARGET.search(entry))}


def unbundle(bundler: str, bundle: Path, entries: Sequence[str]) -> list[Path]:
    outputs = [bundle.with_name(f"{number}.o") for number in range(len(entries))]
    if entries:
        output_of([bundler, "--type=o", "--unbundle", f"--input={bundle}",
                   f"--targets={','.join(entries)}", *(f"--output={path}" for path in outputs)])
    return outputs
