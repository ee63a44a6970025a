"""Finds the build's tools and runs them, keeping their output in a log."""

from __future__ import annotations

import math
import os
import re
import shlex
import signal
import subprocess
from contextlib import suppress
from pathlib import Path
from typing import Any, Mapping, Sequence

from cts.console import Refusal
from cts.progress import Progress

SOURCE_DIR = Path(__file__).resolve().parents[3]
SCRIPTS_DIR = SOURCE_DIR / "scripts"


def _quota_of(group: Path) -> float:
    """Version 2 of cgroups has both numbers in one file, and version 1 a file for each."""
    words = [word for name in ("cpu.max", "cpu.cfs_quota_us", "cpu.cfs_period_us")
             if os.access(group / name, os.R_OK) for word in (group / name).read_text().split()]
    return int(words[0]) / int(words[1]) if len(words) == 2 and words[0].isdigit() else math.inf


def cores(root: Path = Path("/")) -> int:
    """By the affinity mask and the cgroup's quota, as in src/utilities/cores.cpp."""
    limits: list[float] = [len(os.sched_getaffinity(0))]
    groups = root / "proc/self/cgroup"
    for line in groups.read_text().splitlines() if groups.exists() else ():
        _, controllers, name = line.split(":", 2)
        if not controllers or "cpu" in controllers.split(","):
            group = Path(name.lstrip("/"))
            limits += [_quota_of(root / "sys/fs/cgroup" / controllers / each)
                       for each in (group, *group.parents)]
    return math.ceil(min(limits))


def set_up(purpose: str) -> dict[str, str]:
    """Runs scripts/setup, and returns the environment to build in."""
    setup = subprocess.run([SCRIPTS_DIR / "setup", purpose], stdout=subprocess.PIPE, text=True)
    if setup.returncode != 0:
        raise Refusal("the tools for the build are missing, and scripts/setup could not add them")
    environment = dict(os.environ)
    for word in shlex.split(setup.stdout):
        name, equals, value = word.partition("=")
        if equals:
            environment[name] = value
    return environment


def _family(pid: int) -> list[int]:
    """A process, and then its descendants."""
    children: dict[int, list[int]] = {}
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError, IndexError):
            parent = int(stat.read_bytes().rpartition(b")")[2].split()[1])
            children.setdefault(parent, []).append(int(stat.parent.name))
    family = [pid]
    for member in family:
        family += children.get(member, [])
    return family


def stop(process: subprocess.Popen[Any]) -> None:
    """cmake and launchers pass no signal on, and a test that is left would keep its GPU."""
    for pid in _family(process.pid) if process.poll() is None else ():
        with suppress(OSError):
            os.kill(pid, signal.SIGTERM)  # not SIGINT, which a background job's children ignore
    try:
        process.wait(timeout=10)
    except subprocess.TimeoutExpired:
        process.kill()


def run_logged(activity: str, command: Sequence[str | Path], log: Path,
               environment: Mapping[str, str]) -> bool:
    progress = Progress(activity)
    with log.open("w", encoding="utf-8", buffering=1) as file, subprocess.Popen(
            command, env=environment, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT, text=True, errors="replace") as process:
        try:
            for line in process.stdout or ():
                file.write(line)
                progress.read(line)
        except KeyboardInterrupt:
            stop(process)
            raise
        finally:
            progress.close()
    return process.returncode == 0


def first_error(log: Path) -> str:
    """CMake's first error as one line, or else the log from its first error on."""
    text = log.read_text(encoding="utf-8", errors="replace")
    cmake_error = re.search(r"^CMake Error at [^\n]*\n((?: +[^\n]*\n|\n)+)", text, re.MULTILINE)
    if cmake_error and len(cmake_error[1]) < 1000:
        return " ".join(cmake_error[1].split())
    lines = text.splitlines()
    start = next((number for number, line in enumerate(lines)
                  if re.search(r"\b[Ee]rror\b[: ]|undefined reference", line)), len(lines) - 20)
    return "\n" + "\n".join(line[:300] for line in lines[max(start, 0):][:20])
