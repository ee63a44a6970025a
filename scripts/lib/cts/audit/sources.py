"""The commands that compile HIP sources, named directly or in a compile_commands.json."""

from __future__ import annotations

import json
import os
import re
import shlex
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, Callable, Sequence

from cts.audit.program import Auditor, Result
from cts.console import Refusal
from cts.known_bugs.toolchain import find_toolchain

SUFFIXES = (".hip", ".cu", ".cpp", ".cc", ".cxx")
_TARGETS = re.compile(r"--(?:offload-arch|cuda-gpu-arch|amdgpu-target)=(.*)")
# Nothing of the user's build may be written to.
_OUTPUT_FLAG = re.compile(r"-c|-MM?D|-MP|-M[FTQJ].+|-Wp,-MM?D,.*|-o.+|--?save-temps.*"
                          r"|-ftime-trace.*|-fsave-optimization-record.*")
_OUTPUT_OPTIONS = ("-o", "-MF", "-MT", "-MQ", "-MJ", "--serialize-diagnostics")
_OF_HIPCC = ("-O3",)  # unless a later flag says otherwise
_PASSED_ON = ("-mllvm", "-Xclang")
_TO_ASSEMBLY = ("--cuda-device-only", "-w", "-fno-crash-diagnostics", "-fno-color-diagnostics",
                "-g0", "-gline-tables-only", "-gcolumn-info", "-S", "-o", "-")


@dataclass(frozen=True)
class Source:
    file: Path
    directory: Path
    compiler: str | None = None
    flags: tuple[str, ...] = _OF_HIPCC


def _targets_in(flags: Sequence[str]) -> list[str]:
    matches = filter(None, map(_TARGETS.fullmatch, flags))
    return list(dict.fromkeys(target for match in matches for target in match[1].split(",")))


def _source_of(entry: dict[str, Any], database: Path) -> Source | None:
    directory = database.parent / entry["directory"]
    compiler, *arguments = entry.get("arguments") or shlex.split(entry["command"])
    file = Path(os.path.normpath(directory / entry["file"]))
    is_hip = (file.suffix == ".hip" or compiler.endswith("hipcc") or _targets_in(arguments)
              or {"hip", "-xhip"} & set(arguments))
    if not is_hip:
        return None
    flags = [*_OF_HIPCC] if compiler.endswith("hipcc") else []
    words = iter(arguments)
    for word in words:
        if word in _OUTPUT_OPTIONS:
            next(words, None)
        elif word in _PASSED_ON:
            flags += [word, next(words, "")]
        elif not _OUTPUT_FLAG.fullmatch(word) and word != "--" and (
                Path(os.path.normpath(directory / word)) != file):
            flags.append(word)
    return Source(file, directory, str(directory / compiler) if "/" in compiler else compiler,
                  tuple(flags))


def read_database(path: Path) -> list[Source]:
    """Its sources that are compiled as HIP."""
    try:
        entries = json.loads(path.read_bytes())
        sources = [_source_of(entry, path.resolve()) for entry in entries]
    except KeyError as error:
        raise Refusal(f"it is no compilation database: an entry lacks {error}") from None
    except (ValueError, TypeError, AttributeError) as error:
        raise Refusal(f"it is no compilation database: {error}") from None
    return list(dict.fromkeys(filter(None, sources)))


class Compilation:
    """The options of the command line, which override those of each source."""

    def __init__(self, auditor: Auditor, compiler: str | None, flags: Sequence[str],
                 targets: Sequence[str]) -> None:
        self._auditor, self._compiler = auditor, compiler
        self._flags, self._targets = flags, targets
        self._find = lru_cache(maxsize=None)(find_toolchain)

    def toolchain(self, own: str | None = None) -> tuple[str, list[str]]:
        built_with = self._auditor.build_compiler
        compiler, flags = self._find(
            self._compiler or own or (built_with if os.access(built_with, os.X_OK) else None))
        return os.path.abspath(compiler), flags

    def jobs(self, source: Source) -> list[Callable[[], list[Result]]]:
        targets = (self._targets or _targets_in([*source.flags, *self._flags])
                   or self._auditor.build_targets)
        if not targets:
            raise Refusal("name the architectures to compile for with --target")
        compiler, paths = self.toolchain(source.compiler)
        return [partial(self._judge, source, target, (compiler, *paths, *self._flags))
                for target in targets]

    def _judge(self, source: Source, target: str, compiler: tuple[str, ...]) -> list[Result]:
        result = Result(source.file, target, compiler)
        own = compiler[:len(compiler) - len(self._flags)]
        try:
            self._auditor.judge_source(result, [
                *own, *source.flags, *self._flags, "--no-offload-arch=all",
                f"--offload-arch={target}", *_TO_ASSEMBLY, "-x", "hip", str(source.file)],
                source.directory)
        except (Refusal, OSError) as error:
            result.error = str(error)
        return [result]
