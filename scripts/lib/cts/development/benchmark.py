"""Measures the time and memory that the suite itself needs, against its budgets.

It prints a Markdown table. The budgets are for two otherwise idle cores and one
architecture. To time a GPU's atomics instead, run scripts/conform benchmark.
"""

from __future__ import annotations

import os
import re
import shutil
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Iterator, Mapping, Sequence

from cts.building.build import DEVELOPER_ARGUMENTS, Build
from cts.console import GREEN, RED, Parser, Refusal, markdown_table, say
from cts.results.results_file import read_results
from cts.tools import SCRIPTS_DIR, SOURCE_DIR, set_up

_CORES = 2
_EVERY_BUILTIN = "[builtin][edge],[scoped][edge]"
_RANDOM_PROGRAMS = ("Unit_Generated_Positive_Hand_Offs", "Unit_Generated_Positive_Contexts")
_SIMULATED_TESTS = "[lanes][atomicAdd],[lanes][__hip_atomic_fetch_max],[rmw][atomicCAS]"


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str
    budget: float
    higher_is_better: bool = False

    @property
    def within_budget(self) -> bool:
        return self.value >= self.budget if self.higher_is_better else self.value <= self.budget

    def cells(self) -> list[str]:
        digits = 0 if self.value >= 100 else 1 if self.value >= 10 else 2
        return [self.name, f"{self.value:,.{digits}f} {self.unit}",
                f"at {'least' if self.higher_is_better else 'most'} {self.budget:,g}",
                "yes" if self.within_budget else "**no**"]


@dataclass(frozen=True)
class Usage:
    seconds: float
    cpu_seconds: float
    peak_mib: float  # of the largest process
    output: str


def measure(command: Sequence[str | Path], environment: Mapping[str, str]) -> Usage:
    start = time.monotonic()
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE,
                          stderr=subprocess.STDOUT, text=True, errors="replace") as process:
        output = process.stdout.read() if process.stdout else ""
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        tail = "\n".join(output.splitlines()[-20:])
        raise Refusal(f"{Path(command[0]).name} failed, so its time means nothing:\n{tail}")
    return Usage(time.monotonic() - start, usage.ru_utime + usage.ru_stime,
                 usage.ru_maxrss / 1024, output)


def oracle_figures(output: str) -> Iterator[Figure]:
    runs = sorted((int(count), float(seconds)) for count, seconds
                  in re.findall(r"oracle: (\d+) operations in (\S+) s", output))
    if len(runs) != 2:
        raise Refusal(f"expected two timings from cts-oracle-benchmark, and got:\n{output}")
    (_, short), (count, long) = runs
    yield Figure("Oracle, one core", count / long / 1e6, "million operations/s", 10, True)
    yield Figure("Oracle, 10 times the operations", long / short, "times as long", 15)


def simulator_figure(output: str) -> Figure:
    match = re.search(r"hipsim: (\d+) wave instructions in (\S+) s", output)
    if not match:
        raise Refusal("hipsim --stats printed no statistics")
    return Figure("hipsim, one core", int(match[1]) / float(match[2]) / 1e6,
                  "million wave instructions/s", 5, True)


def _seconds_an_instance(litmus_run: Usage) -> float:
    """On weak memory, a test whose control has not failed gets more instances."""
    match = re.search(r"(\d+) operations checked", litmus_run.output)
    if not match:
        raise Refusal("the litmus tests printed no summary")
    return litmus_run.cpu_seconds / int(match[1])


class Benchmark:
    def __init__(self, directory: Path, architecture: str, compiler: str | None) -> None:
        self._compiler = compiler
        self._environment = set_up("sim")
        # As on a new machine: nothing is cached, and crashing kernels are searched for anew.
        self._uncached = {**self._environment, "CCACHE_DISABLE": "1", "CTS_CRASH_CACHE_DIR": ""}
        self._architecture = architecture
        self._build = Build(directory, "sim", [architecture], cmake_arguments=DEVELOPER_ARGUMENTS)
        self._results = directory / "results" / "results.json"

    def _built(self, target: str) -> Path:
        self._build.configure(self._environment)
        self._build.build(self._environment, [target])
        return self._build.directory

    def _run(self, *arguments: str, **variables: str) -> Usage:
        return measure([SCRIPTS_DIR / "run-tests", "--tree", self._built("cts-suite"),
                        "-j", str(_CORES), *arguments], {**self._environment, **variables})

    def _clang(self) -> str:
        if not self._compiler:
            set_up("clang")
        return self._compiler or "clang++-22"

    def build(self) -> Iterator[Figure]:
        with tempfile.TemporaryDirectory(prefix="hip-atomics-cts-") as directory:
            Build(Path(directory), "rocm", [self._architecture]).configure(self._uncached)
            usage = measure(["cmake", "--build", directory, "-j", str(_CORES)], self._uncached)
        yield Figure("Clean build, without hipsim and self-tests", usage.cpu_seconds, "CPU-s", 600)

    def conform(self) -> Iterator[Figure]:
        with tempfile.TemporaryDirectory(prefix="hip-atomics-cts-") as directory:
            usage = measure([SCRIPTS_DIR / "conform", "--device", "sim", "--arch",
                             self._architecture, "--build-dir", directory], self._uncached)
        yield Figure("`scripts/conform` with nothing cached", usage.cpu_seconds, "CPU-s", 900)

    def _level(self, level: str, budget: int) -> Iterator[Figure]:
        usage = self._run("--level", level)
        yield Figure(f"`{level}` on hipsim", usage.seconds, "s", budget)
        yield Figure(f"Largest process of `{level}`", usage.peak_mib, "MiB", 1024)

    def quick(self) -> Iterator[Figure]:
        return self._level("quick", 30)

    def standard(self) -> Iterator[Figure]:
        return self._level("standard", 180)

    def listing(self) -> Iterator[Figure]:
        usage = measure(["ctest", "--test-dir", self._built("cts-suite"), "-N"], self._environment)
        yield Figure("`ctest -N`", usage.seconds, "s", 1)
        usage = measure([self._build.executable, "--list-tests"], self._environment)
        yield Figure("`hip-atomics-cts --list-tests`", usage.seconds, "s", 1)

    def compiler(self) -> Iterator[Figure]:
        for name, selection, budget in (("One function", "__hip_atomic_fetch_min", 20),
                                        ("Every builtin", _EVERY_BUILTIN, 60)):
            with tempfile.TemporaryDirectory(prefix="hip-atomics-cts-") as tools:
                for cache, share in (("cold", 1), ("warm", 3)):
                    usage = self._run("--compiler", self._clang(), "--level", "quick", selection,
                                      CTS_TOOLS_DIR=tools)
                    yield Figure(f"{name} with `--compiler`, {cache} cache", usage.seconds, "s",
                                 round(budget / share, 1))

    def programs(self) -> Iterator[Figure]:
        usage = self._run("--compiler", self._clang(), *_RANDOM_PROGRAMS)
        count = len(read_results(self._results)["cases"])
        yield Figure("Generated programs, one core", count / usage.cpu_seconds, "programs/s", 10,
                     True)

    def merge(self) -> Iterator[Figure]:
        self._run("--level", "quick")
        count = len(read_results(self._results)["cases"])
        with tempfile.TemporaryDirectory(prefix="hip-atomics-cts-") as directory:
            machines = [Path(directory, f"{number}.json") for number in range(1_000_000 // count)]
            for machine in machines:
                shutil.copy(self._results, machine)
            usage = measure([SCRIPTS_DIR / "merge", *machines, "-o", Path(directory, "all")],
                            self._environment)
        # The manual says that 4 GiB hold 2.5 million.
        yield Figure("`merge` of a million cases", usage.peak_mib, "MiB", round(4096 / 2.5))

    def oracle(self) -> Iterator[Figure]:
        program = self._built("cts-oracle-benchmark") / "bin" / "cts-oracle-benchmark"
        return oracle_figures(measure([program], self._environment).output)

    def hipsim(self) -> Iterator[Figure]:
        simulator = self._built("cts-suite") / "bin" / "hipsim"
        yield simulator_figure(measure(
            [simulator, "--arch", self._architecture, "--stats", "--", self._build.executable,
             _SIMULATED_TESTS], self._environment).output)
        weak, sequential = (
            _seconds_an_instance(measure(
                [simulator, "--arch", self._architecture, "--devices", "2", "--memory", memory,
                 "--", self._build.executable, "[memorder]~[model]"], self._environment))
            for memory in ("weak", "sequential"))
        yield Figure("Litmus tests on weak memory", weak / sequential, "times as long", 2)


_GROUPS: dict[str, Callable[[Benchmark], Iterator[Figure]]] = {
    group.__name__: group for group in (
        Benchmark.build, Benchmark.conform, Benchmark.quick, Benchmark.standard, Benchmark.listing,
        Benchmark.compiler, Benchmark.programs, Benchmark.merge, Benchmark.oracle,
        Benchmark.hipsim)}


def main(arguments: list[str]) -> int:
    parser = Parser("benchmark", __doc__, "Exit code: 1 if a figure misses its budget.",
                    "CONTRIBUTING.md, and docs/figures.md for the budgets")
    parser.add_argument("groups", metavar="GROUP", nargs="*",
                        help=f"what to measure: {', '.join(_GROUPS)}; default all")
    parser.add_argument("--arch", default="gfx90a",
                        help="the architecture to build for and simulate; default gfx90a")
    parser.add_argument("--compiler", metavar="PATH",
                        help="the clang for the groups 'compiler' and 'programs'; by default they "
                             "install and use clang++-22")
    parser.add_argument("--build-dir", metavar="DIR", type=Path,
                        default=SOURCE_DIR / "build-benchmark",
                        help="where to build; default build-benchmark/")
    options = parser.parse_intermixed_args(arguments)
    for name in options.groups:
        if name not in _GROUPS:
            raise Refusal(f"unknown group '{name}'; the groups are {', '.join(_GROUPS)}")
    benchmark = Benchmark(options.build_dir.resolve(), options.arch, options.compiler)
    figures: list[Figure] = []
    failed = False
    for name in options.groups or _GROUPS:
        say(f"measuring: {name}")
        try:
            figures += _GROUPS[name](benchmark)
        except Refusal as refusal:
            say(f"{name}: {refusal}")
            failed = True
    say("\n" + markdown_table([["Figure", "Measured", "Budget", "Within"],
                               *(figure.cells() for figure in figures)]))
    return RED if failed or not all(figure.within_budget for figure in figures) else GREEN
