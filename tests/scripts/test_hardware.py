"""What scripts/run-tests does for a GPU that is not simulated."""

import os
import threading

import pytest
from conftest import wait_for

from cts.tools import cores


@pytest.fixture
def on_gpu(miniature, tmp_path):
    """Without the miniature's hipsim. Gives the run, its results, and what its cases did."""
    def run(*arguments, **variables):
        trace = tmp_path / "trace"
        trace.write_text("")
        done = miniature.run_tests("--executable", miniature.build / "bin/hip-atomics-cts",
                                   *arguments, TRACE=str(trace), **variables)
        return done, miniature.results(), [line.split("\t")
                                           for line in trace.read_text().splitlines()]
    return run


def verdicts(results):
    return {(case["test"], case["case"]): case["verdict"] for case in results["cases"]}


@pytest.mark.parametrize("jobs", [["-j", "1"], ["--device-index", "all"]])
def test_a_gpu_that_does_not_come_back_stops_the_run(on_gpu, tmp_path, jobs):
    done, results, trace = on_gpu(*jobs, "--deadline", "0.2", "Unit_long", "Unit_min", GPUS="0",
                                  MISHAP="wedge", MISHAP_IN="Unit_long", MISHAP_CASE="b",
                                  WEDGED=str(tmp_path / "wedged"))
    assert [name for _, _, name, *_ in trace] == ["a", "b"]
    assert "the GPU did not come back" in done.stdout
    assert done.returncode != 0 and not results["complete"]
    assert {name: verdict for (_, name), verdict in verdicts(results).items() if name} == {
        "a": "pass", "b": "fail"}


def test_a_gpu_that_comes_back_after_a_while_is_tested_on(on_gpu, tmp_path):
    wedged = tmp_path / "wedged"

    def recover():
        wait_for(wedged.exists)
        threading.Timer(0.7, wedged.unlink).start()
    threading.Thread(target=recover).start()
    done, results, _ = on_gpu("--deadline", "1", "Unit_long", MISHAP="wedge", MISHAP_IN="Unit_long",
                              MISHAP_CASE="b", WEDGED=str(wedged))
    assert (done.returncode, results["complete"]) == (1, True), done.stdout
    assert list(verdicts(results).values()) == ["pass", "fail", "pass", "pass", "pass"]


def test_a_gpu_that_does_nothing_is_an_error_and_no_failure(miniature, tmp_path):
    (tmp_path / "wedged").touch()
    done = miniature.run(miniature.build / "bin/hip-atomics-cts", "Unit_min",
                         WEDGED=str(tmp_path / "wedged"))
    assert done.returncode == 2 and "the GPU does not respond" in done.stdout


@pytest.mark.parametrize("options", [["--threads", "3"], ["--threads", "1"], ["-j", "2"],
                                     ["--device-index", "all"], ["--duration", "0.5"]])
def test_managed_memory_comes_last_and_its_first_hang_ends_the_run(on_gpu, options):
    done, results, trace = on_gpu(*options, "--deadline", "0.3", "[managed]", "Unit_shared",
                                  "Unit_peer", PEER="works", GPUS="0", MISHAP="hang",
                                  MISHAP_IN="Allocates_1")
    tests = [test for test, *_ in trace]
    assert tests.count("Allocates_1") == 1 and tests[-1] == "Allocates_1"
    assert done.returncode == 1
    assert [verdict for (test, _), verdict in verdicts(results).items()
            if test.startswith("Unit")] == ["pass"] * 6


def test_managed_memory_comes_last_without_the_scripts_too(miniature, tmp_path):
    trace = tmp_path / "trace"
    miniature.run(miniature.build / "bin/hip-atomics-cts", "[managed],Unit_min", "--order", "lex",
                  TRACE=str(trace))
    assert trace.read_text().startswith("Unit_min")


def test_a_timed_run_uses_the_pool_and_does_quick_first(on_gpu, tmp_path):
    levels = tmp_path / "levels"
    done, results, _ = on_gpu("--duration", "1", "--threads", "5", "--level", "full", "Unit_shared",
                              MEET="5", LEVELS=str(levels), CASE_MILLISECONDS="20")
    assert (done.returncode, results["level"]) == (0, "full"), done.stdout
    seen = levels.read_text().splitlines()
    assert seen[:5] == ["quick beside others"] * 5 and set(seen[5:]) == {"full beside others"}


@pytest.mark.parametrize("options, seeds", [(["--level", "full"], 2),
                                            (["--level", "full", "-I", "10"], 10),
                                            (["-I", "3"], 3)])
def test_a_costly_case_gets_fewer_seeds_only_by_default(on_gpu, options, seeds):
    done, _, trace = on_gpu(*options, "Unit_costly", "Unit_min")
    assert [test for test, *_ in trace].count("Unit_costly") == seeds
    assert ("Only 2 seeds for 1 costly case; -I 10" in done.stdout) == (seeds == 2)


def test_the_summary_names_the_longest_launch(on_gpu):
    done, _, _ = on_gpu("-I", "2", "Unit_costly", "Unit_min")
    assert "Longest launch: 0.25 s, in Unit_costly" in done.stdout


@pytest.mark.parametrize("groups, files, quota", [
    ("0::/", {"cpu.max": "50000 100000"}, 1),
    ("0::/job/step", {"job/cpu.max": "100000 100000", "job/step/cpu.max": "max 100000"}, 1),
    ("4:cpu,cpuacct:/seen/from/outside", {"cpu,cpuacct/cpu.cfs_quota_us": "100000",
                                          "cpu,cpuacct/cpu.cfs_period_us": "100000"}, 1),
    ("0::/", {"cpu.max": "250000 100000"}, 3),
    ("4:cpu:/", {"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100000"}, 64),
])
def test_the_cores_are_those_of_the_quota(tmp_path, monkeypatch, groups, files, quota):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: set(range(64)))
    for name, text in {"proc/self/cgroup": groups,
                       **{f"sys/fs/cgroup/{name}": text for name, text in files.items()}}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text + "\n")
    assert cores(tmp_path) == quota
