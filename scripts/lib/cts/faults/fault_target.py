"""A build for hipsim and one of its architectures, on which tests can run under a fault."""

from __future__ import annotations

import os
import re
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Sequence

from cts.console import Refusal
from cts.results.attempts import cases_of
from cts.results.fields import Json
from cts.results.records import read_records

_SETTINGS = "share/hip-atomics-cts/ctest/settings.cmake"
# A tenth of hipsim's default, since a fault can make many kernels endless.
_MAX_INSTRUCTIONS = 20_000_000


@dataclass
class Run:
    cases: list[Json]
    # How often the fault changed something. None if the process died before it could say.
    changes: int | None
    output: str
    seconds: float


def _timed(command: Sequence[str]) -> tuple[str, float]:
    """Gives the output and the processor time, which other jobs disturb less than the clock's."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("CTS_")}
    with subprocess.Popen(command, env=environment, stdin=subprocess.DEVNULL, text=True,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                          errors="replace") as process:
        output = "".join(process.stdout or ())
        _, process.returncode, usage = os.wait4(process.pid, 0)
    return output, usage.ru_utime + usage.ru_stime


@dataclass(frozen=True)
class Target:
    tree: Path
    architecture: str
    label: str

    @property
    def hipsim(self) -> Path:
        return self.tree / "bin/hipsim"

    @property
    def suite(self) -> Path:
        return self.tree / "bin/hip-atomics-cts"

    def list_faults(self) -> dict[str, str]:
        """Each fault's description, by name."""
        listing = subprocess.run([self.hipsim, "--list-faults"], capture_output=True, text=True)
        if listing.returncode != 0:
            raise Refusal(f"{self.hipsim} cannot list its faults: {listing.stderr.strip()}")
        return dict(re.findall(r"^(\S+) +(.*)$", listing.stdout, re.MULTILINE))

    def run(self, tests: str, level: str, seed: int, fault: str | None) -> Run:
        """Runs what a Catch2 filter selects, up to the first red test."""
        faulty = ["--fault", fault, "--max-instructions", str(_MAX_INSTRUCTIONS)] if fault else []
        with tempfile.TemporaryDirectory(prefix="fault-score-") as records:
            output, seconds = _timed(
                [str(self.hipsim), "--arch", self.architecture, "--devices", "2",
                 "--seed", str(seed), "--stats", *faulty, "--",
                 str(self.suite), "--level", level, "--seed", str(seed), "--abort",
                 "--record-dir", records, tests])
            cases = cases_of(read_records(Path(records)), None)
        count = re.search(r"^hipsim: changes by the fault: (\d+)$", output, re.MULTILINE)
        return Run(cases, int(count[1]) if count else None, output, seconds)


def _architectures_of(tree: Path) -> list[str]:
    if not (tree / _SETTINGS).is_file():
        raise Refusal(f"{tree} is neither a build nor an installation of hip-atomics-cts; "
                      "scripts/conform --device sim --build-only makes one")
    text = (tree / _SETTINGS).read_text(encoding="utf-8")
    settings: dict[str, str] = dict(re.findall(r'^set\((\w+) "(.*)"\)$', text, re.MULTILINE))
    if settings.get("cts_device") != "sim":
        raise Refusal(f"{tree} is built for {settings.get('cts_device')}, and faults need hipsim")
    return settings.get("cts_architectures", "").split(";")


def find_targets(trees: Sequence[Path], processors: Sequence[str]) -> list[Target]:
    """Every architecture of each tree, or those that `processors` names."""
    targets = []
    missing = set(processors)
    for tree in trees:
        for architecture in _architectures_of(tree):
            processor = architecture.partition(":")[0]
            missing.discard(processor)
            label = f"{processor} in {tree.name}" if len(trees) > 1 else processor
            if processor in processors or not processors:
                targets.append(Target(tree, architecture, label))
    if missing:
        raise Refusal(f"no build has the architecture '{min(missing)}'")
    return targets
