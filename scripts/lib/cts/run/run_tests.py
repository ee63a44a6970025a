"""Runs a suite that is already built or installed, and prints a summary.

To build the suite first, use scripts/conform.
"""

from __future__ import annotations

import argparse
import os
import re
from dataclasses import replace
from typing import Mapping, Sequence

from cts.console import INTERRUPTED, Parser, Refusal, say
from cts.results import gate
from cts.results.manifest import Manifest
from cts.results.run_directory import RunDirectory
from cts.run import run_options, schedule
from cts.run.driver import Driver
from cts.run.filters import select_tests, topics_in
from cts.run.listing import Test
from cts.run.tree import Listing, Tree, add_tree_option, try_to_start
from cts.tools import cores


def _plan(tree: Tree, options: argparse.Namespace,
          environment: Mapping[str, str]) -> tuple[Manifest, list[Test]]:
    tests = select_tests(options.filters, tree)
    shard = environment.get("CTS_SHARD") or "1/1"
    if options.duration:
        tests = [test for test in tests if test.uses_gpu]
        if not tests or shard != "1/1":
            raise Refusal("--duration needs tests that use a GPU, and cannot be used with --shard")
    manifest = replace(tree.manifest(tests, environment), duration=float(options.duration or 0),
                       filters=options.filters, topics=topics_in(options.filters))
    if shard != "1/1":
        tests = [test for test in tests if test.is_in(shard)]
        manifest = replace(manifest, share=[test.full_name for test in tests], shard=shard)
    return manifest, tests


def _jobs(environment: Mapping[str, str], listing: Listing) -> int:
    """A machine's other GPUs may be someone else's, so using them takes --jobs."""
    text = environment.get("CTEST_PARALLEL_LEVEL") or str(1 if listing.shares_gpus else cores())
    if not re.fullmatch("[1-9][0-9]*", text):
        raise Refusal(f"CTEST_PARALLEL_LEVEL is '{text}'; it must be a whole number from 1")
    return int(text)


def run_tests(tree: Tree, run: RunDirectory, options: argparse.Namespace,
              environment: Mapping[str, str], listing: Listing | None = None) -> int:
    if not tree.tests:
        raise Refusal(f"{tree.path} is neither a build nor an installation of hip-atomics-cts; "
                      "name one with --tree, or build one with scripts/conform")
    manifest, tests = _plan(tree, options, environment)
    listing = listing or tree.without_entries(environment)
    jobs = _jobs(environment, listing)
    index = environment.get("CTS_DEVICE_INDEX", "")
    compiles = environment.get("CTS_COMPILER") or environment.get("CTS_COMPILER_FLAGS")
    environment = {**environment, "CTS_DEVICE_INDEX": "" if index == "all" else index}
    pool = []
    if index == "all":
        manifest.gpus = try_to_start(listing.command, environment, needs_gpu=True).indices
        manifest.once = [test.full_name for test in tests if not test.uses_gpu]
    elif listing.shares_gpus and jobs > 1 and any(test.uses_gpu for test in tests):
        pool = [int(index)] if index else try_to_start(listing.command, environment, True).indices

    def stages_for(group: Sequence[Test], seconds: float) -> list[schedule.Stage]:
        if manifest.gpus:
            return schedule.on_every_gpu(group, manifest.gpus, seconds)
        if pool:
            return schedule.over_gpus(group, pool, jobs, seconds)
        return schedule.on_one_gpu(group, jobs, seconds, starts_quickly=not compiles)
    stages = (schedule.with_managed_last(tests, manifest.duration, stages_for)
              if listing.shares_gpus and tests else stages_for(tests, manifest.duration))
    if compiles:
        stages = schedule.after_compiling(tests, stages)

    with run.lock():
        run.begin(manifest)
        try:
            with run.log.open("wb", buffering=0) as log:
                records = Driver(listing.command, environment, run, manifest, log).run(stages)
            results = run.finish(run.judge(finished=True, begun=records))
            status = gate.exit_code(results, bool(options.bisect))
        except KeyboardInterrupt:
            run.salvage()
            status = INTERRUPTED
        except Refusal:
            run.salvage()
            raise
        say(run.summary.read_text(encoding="utf-8").rstrip())
    return status


def _parser_of_places() -> Parser:
    parser = Parser("run-tests", f"{__doc__}{run_options.FILTER_HELP}", run_options.EXIT_HELP,
                    run_options.MANUAL)
    add_tree_option(parser, "to run")
    run_options.add_results_dir(parser)
    return parser


def main(arguments: list[str]) -> int:
    arguments = run_options.with_flags_attached(arguments)
    parser = _parser_of_places()
    places, _ = parser.parse_known_args(run_options.without_help(arguments))
    run = RunDirectory((places.results_dir or places.tree / "results").resolve())
    if arguments == run_options.without_help(arguments):
        run.void_last_run()
    run_options.add_to(parser)
    # The executable hands a run over with this, and is then already under hipsim or a launcher.
    parser.add_argument("--executable", help=argparse.SUPPRESS)
    options = parser.parse_intermixed_args(arguments)
    listing = Listing({}, [options.executable], shares_gpus=True) if options.executable else None
    return run_tests(Tree(options.tree.resolve()), run, options,
                     {**os.environ, **run_options.variables(options)}, listing)
