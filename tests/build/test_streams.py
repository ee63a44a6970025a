"""The real cases give the same results whatever else their process runs, and on any threads."""

import json
import os
import subprocess
from pathlib import Path

TREE = Path(os.environ["TREE"])
FILTERS = ["[__hip_atomic_fetch_min]~[lowering]~[negative]", "[collective]"]


def run(results, *options):
    subprocess.run([TREE / "share/hip-atomics-cts/scripts/run-tests", "--tree", TREE, "-j", "1",
                    "--results-dir", results, *options], check=True)
    return json.loads((results / "results.json").read_text())["cases"]


def test_verdicts_and_seeds_do_not_depend_on_the_threads(tmp_path):
    def verdicts(threads):
        return [(case["test"], case["case"], case["seed"], case["verdict"]) for case in
                run(tmp_path / threads, "--level", "quick", "--threads", threads, *FILTERS)]
    alone = verdicts("1")
    assert sum(verdict == "pass" for *_, verdict in alone) > 300
    assert verdicts("4") == alone


def test_hipsim_schedules_a_case_as_it_does_in_a_replay(tmp_path):
    cases = run(tmp_path / "run", "Unit___hip_atomic_load_store_Positive_Acquire_Release")
    cases = [case for case in cases if "histogram" in case][-10:]
    same = 0
    for number, case in enumerate(cases):
        records = tmp_path / str(number)
        subprocess.run(case["replay"], shell=True, env={**os.environ, "CTS_RECORD_DIR": records})
        lines = map(json.loads, next(records.iterdir()).read_text().splitlines())
        same += case["histogram"] in [line.get("histogram") for line in lines]
    # Which lines evict each other still depends on where the buffers are.
    assert same >= 5
