"""The real cases give the same results whatever else their process runs, and on any threads."""

import json
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from cts.results.attempts import cases_of
from cts.results.records import read_records

TREE = Path(os.environ["TREE"])
FILTERS = ["[__hip_atomic_fetch_min]~[lowering]~[negative]", "[collective]"]


def run(results, *options, **variables):
    subprocess.run([TREE / "share/hip-atomics-cts/scripts/run-tests", "--tree", TREE, "-j", "1",
                    "--results-dir", results, *options], env={**os.environ, **variables})
    return json.loads((results / "results.json").read_text())["cases"]


def replayed(cases, directory):
    def replay(number):
        records = directory / f"replay {number}"
        subprocess.run(cases[number]["replay"], shell=True, capture_output=True,
                       env={**os.environ, "CTS_RECORD_DIR": records})
        return cases_of(read_records(records), None)[0]
    with ThreadPoolExecutor(2) as threads:
        return list(threads.map(replay, range(len(cases))))


def under(directory, *options):
    """The variables that give hipsim more options."""
    launcher = directory / "launcher"
    launcher.write_text(f'#!/bin/sh\nhipsim=$1; shift; exec "$hipsim" {" ".join(options)} "$@"\n')
    launcher.chmod(0o755)
    return {"CTS_LAUNCHER": str(launcher), "CTS_SIM_MEMORY": "sequential"}


def test_verdicts_and_seeds_do_not_depend_on_the_threads(tmp_path):
    def verdicts(threads):
        return [(case["test"], case["case"], case["seed"], case["verdict"]) for case in
                run(tmp_path / threads, "--level", "quick", "--threads", threads, *FILTERS)]
    alone = verdicts("1")
    assert sum(verdict == "pass" for *_, verdict in alone) > 300
    assert {"fail", "error"}.isdisjoint(verdict for *_, verdict in alone)
    assert verdicts("4") == alone


def test_threads_test_the_gpu_that_was_asked_for(tmp_path):
    cases = run(tmp_path, "--level", "quick", "--threads", "2", "--device-index", "1",
                "Unit_atomicAdd_Positive_Multi_Kernel*", CTS_SIM_DEVICES="2")
    assert {case["verdict"] for case in cases} - {"skip"} == {"pass"}


@pytest.mark.parametrize("threads", ["1", "4"])
def test_hipsim_schedules_a_case_as_it_does_in_a_replay(tmp_path, threads):
    cases = run(tmp_path / "run", "--threads", threads,
                "Unit___hip_atomic_load_store_Positive_Acquire_Release")
    cases = [case for case in cases if "histogram" in case][-10:]
    assert len(cases) == 10
    assert [case["histogram"] for case in replayed(cases, tmp_path)] == [
        case["histogram"] for case in cases]


def test_the_replay_of_every_failure_fails(tmp_path):
    def failures(threads):
        return [{**case, "seconds": 0} for case in
                run(tmp_path / threads, "--level", "quick", "--threads", threads,
                    "Unit_AtomicsWithRandomActiveLanesInWavefront_DivergentInteger",
                    **under(tmp_path, "--fault", "repeated-update")) if case["verdict"] == "fail"]
    together = failures("4")
    assert together == failures("1") != []
    assert [case.get("message") for case in replayed(together, tmp_path)] == [
        case["message"] for case in together]


def test_wrong_results_that_nobody_promises_are_skips_that_say_what_was_seen(tmp_path):
    cases = [case for case in run(tmp_path, "Unit_atomicOr_system_Positive_Memory*")
             if case.get("reason") == "not-gated-wrong"]
    assert {case["verdict"] for case in cases} == {"skip"}
    assert all("\n" in case["message"] for case in cases)
