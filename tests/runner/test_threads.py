"""The pool, under the real driver and on several GPUs. scripts/check also runs this under TSan."""

import os
import subprocess

import pytest
from runner import SUITE

from cts.results.manifest import Manifest
from cts.results.run_directory import RunDirectory
from cts.run import listing, schedule
from cts.run.driver import Driver

GPUS = [0, 1, 3]


def results(directory, threads, *names):
    tests = [test for test in listing.list_tests(SUITE) if test.name in names]
    manifest = Manifest([test.full_name for test in tests], gpus=GPUS,
                        once=[test.full_name for test in tests if not test.uses_gpu])
    run = RunDirectory(directory / threads)
    environment = {name: value for name, value in os.environ.items() if not name.startswith("CTS_")}
    with run.lock():
        run.begin(manifest)
        with run.log.open("wb") as log:
            Driver([SUITE, "--threads", threads, "-I", "2"], environment, run, manifest,
                   log).run(schedule.on_every_gpu(tests, GPUS, 0))
    assert "Sanitizer" not in run.log.read_text(errors="replace")
    return run.judge(finished=True)


@pytest.mark.parametrize("others", [(), ("passes", "has a built-in issue", "throws")])
def test_many_threads_on_several_gpus_give_the_results_of_one(tmp_path, others):
    def cases(threads):
        judged = results(tmp_path, threads, "shares the GPU", *others)
        assert judged["complete"]
        return sorted(({**case, "seconds": 0} for case in judged["cases"]),
                      key=lambda case: case["gpu"])
    together = cases("8")
    shared = [case for case in together if case["test"].startswith("shares")]
    assert len(shared) == 6 * 200 * len(GPUS)
    assert {case.get("kind") for case in shared} == {None, "wrong-final"}
    assert together == cases("1")


def test_without_the_driver_there_is_one_thread_and_one_order():
    def failures(*options):
        run = subprocess.run([SUITE, "[shared]", *options], capture_output=True, text=True)
        return [line for line in run.stdout.splitlines() if line.startswith("  case: ")]
    assert failures("--threads", "8") == failures() != []
