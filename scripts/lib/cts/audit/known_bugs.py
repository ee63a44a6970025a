"""Names the known bugs that a finding looks like."""

from __future__ import annotations

from fnmatch import fnmatchcase
from functools import cached_property, lru_cache
from pathlib import Path

from cts.audit.program import Finding, Result
from cts.console import Refusal
from cts.known_bugs.program import Bug, all_bugs, ask


class KnownBugs:
    def __init__(self, tree: Path) -> None:
        self._program = tree.resolve() / "bin/hip-atomics-cts-bugs"
        self._has = lru_cache(maxsize=None)(self._ask_witness)

    @cached_property
    def _bugs(self) -> list[Bug]:
        return all_bugs(self._program)

    def behind(self, finding: Finding, result: Result) -> list[Bug]:
        """For a source, only those that its compiler has."""
        target = result.target.partition(":")[0]
        for name in (f"{finding.rule}:{finding.circumstance}", finding.rule):
            bugs = [bug for bug in self._bugs if name in bug.audit.split()
                    and any(fnmatchcase(target, glob) for glob in bug.targets.split())
                    and (not result.compiler or self._has(bug.name, target, result.compiler))]
            if bugs:
                return bugs
        return []

    def _ask_witness(self, name: str, target: str, compiler: tuple[str, ...]) -> bool:
        try:
            rows = ask("has", name, compiler[0], target, "-O3", *compiler[1:],
                       program=self._program)
        except Refusal:  # such as for flags that only the source's own directory can satisfy
            return False
        return any(row[2] == "present" for row in rows)
