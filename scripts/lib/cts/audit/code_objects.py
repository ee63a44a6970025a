"""Disassembles those functions of a code object that have cache operations."""

from __future__ import annotations

import bisect
import re
import struct
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Iterator

from cts.audit.llvm_tools import tool_of
from cts.audit.program import Auditor, Result, output_of
from cts.console import Refusal

ELF = b"\x7fELF"
# Disassembling a whole library would take minutes, so it is first searched for these bytes. They
# are the write-backs and invalidates from agent scope on, without the first two of their bytes.
_CACHE_OPERATIONS = [bytes.fromhex(digits) for digits in (
    "a0e0 00000000", "a4e0 00000000",  # gfx90a and gfx942: buffer_wbl2 and buffer_inv
    "f8e0 00000000", "fce0 00000000",  # gfx9: buffer_wbinvl1 and buffer_wbinvl1_vol
    "c8e1 00000000", "b0e0 00000000",  # gfx10 and gfx11: buffer_gl1_inv
    "0aee 00000800", "0aee 00000c00",  # gfx12: global_inv for the device and the system
    "0bee 00000800", "0bee 00000c00")]  # gfx12: global_wb
_BYTES_IN_A_BATCH = 4 << 20  # of machine code, whose text is twenty times as long
_SECTION = re.compile(r"^ *\[ *(\d+)\] (\S+) +PROGBITS +(\w+) (\w+) (\w+) \w+ +(\S+)", re.M)
_SYMBOL = re.compile(r"^ *\d+: (\w+) +(\w+) (FUNC|NOTYPE) +\w+ +\w+ +(\d+) (\S+)$", re.M)
_HEADING = re.compile(r"^\w+ <(.*)>:$", re.M)


@dataclass(frozen=True)
class Section:
    number: str
    name: str
    address: int
    offset: int
    size: int
    is_code: bool


def sections_in(description: str) -> list[Section]:
    return [Section(number, name, int(address, 16), int(offset, 16), int(size, 16), "X" in flags)
            for number, name, address, offset, size, flags in _SECTION.findall(description)]


def describe(compiler: str, path: Path, *parts: str) -> str:
    return output_of([tool_of(compiler, "llvm-readelf"), "--wide", "--sections", *parts, path])


def require_whole(header: bytes, size: int) -> None:
    """The table of sections comes last."""
    if len(header) < 64:
        raise Refusal("it is damaged: an ELF file is cut short")
    start, entry_size, count = struct.unpack_from("<40xQ10xHH", header)
    if start + entry_size * count > size:
        raise Refusal("it is damaged: an ELF file is cut short")


def _cache_operations(data: bytes) -> Iterator[int]:
    for pattern in _CACHE_OPERATIONS:
        found = -1
        while (found := data.find(pattern, found + 1)) >= 0:
            if found % 4 == 2:
                yield found - 2


def _choose(description: str, places: list[int], result: Result) -> dict[str, int]:
    """The functions at those places, with their sizes."""
    symbols = [symbol for symbol in _SYMBOL.findall(description) if symbol[2] == "FUNC"]
    chosen = {}
    for section in sections_in(description):
        functions = sorted({
            (int(address, 16) - section.address + section.offset, int(size, 0), name)
            for address, size, _, number, name in symbols if number == section.number})
        for place in places:
            if not section.is_code or not 0 <= place - section.offset < section.size:
                continue
            before = bisect.bisect(functions, (place + 1,))
            start, size, name = functions[before - 1] if before else (0, 1, "")
            if size == 0 or place < start + size:  # hand-written functions often have no size
                chosen[name] = size
            else:
                result.not_judged["they are in functions whose symbols were stripped"] += 1
    return chosen


def _batches(sizes: dict[str, int]) -> Iterator[list[str]]:
    names, total = [], 0
    for name, size in sizes.items():
        names.append(name)
        total += size
        if total >= _BYTES_IN_A_BATCH:
            yield names
            names, total = [], 0
    if names:
        yield names


def _disassembly(compiler: str, path: Path, target: str, names: list[str]) -> str:
    """An empty list of names means every function."""
    with tempfile.NamedTemporaryFile("w", encoding="utf-8") as options:
        options.write(f"--disassemble-symbols={','.join(names)}" if names else "")
        options.flush()
        text = output_of([tool_of(compiler, "llvm-objdump"), "--disassemble",
                          f"--mcpu={target.partition(':')[0]}", f"@{options.name}", path])
    if len(_HEADING.findall(text)) < len(names):
        raise Refusal("llvm-objdump left out some of its functions")
    return text


def judge(auditor: Auditor, compiler: str, path: Path, result: Result) -> None:
    data = path.read_bytes()
    if not data.startswith(ELF):
        raise Refusal("it holds bitcode, or is damaged: there is no machine code to judge")
    require_whole(data, len(data))
    result.has_code = True
    places = list(_cache_operations(data))
    del data
    description = describe(compiler, path, "--symbols") if places else ""
    chosen = _choose(description, places, result)
    if not chosen:
        return
    # llvm-objdump would end a function at the first of its labels that is a symbol.
    labels = {name for _, _, kind, _, name in _SYMBOL.findall(description) if kind == "NOTYPE"}
    labels.discard("_DYNAMIC")
    batches: list[list[str]] = [[]] if labels else list(_batches(chosen))
    for names in batches:
        text = _disassembly(compiler, path, result.target, names)
        auditor.judge_disassembly(
            result, _HEADING.sub(lambda heading: "" if heading[1] in labels else heading[0], text))
