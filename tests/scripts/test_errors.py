"""Trouble with the machine is neither green nor blamed on the toolchain, and loses nothing."""

import json
import os
import resource
import signal
import subprocess
import sys
import time
from xml.etree import ElementTree

import pytest
from conftest import wait_for
from samples import case, write_record

from cts.results import runs
from cts.tools import SCRIPTS_DIR


@pytest.mark.parametrize("mishap", ["trouble", "no-memory", "killed"])
def test_an_error_is_neither_green_nor_waived_nor_a_bad_commit(miniature, waiver, mishap):
    run = miniature.run_tests("--known-issues", waiver("*", "crash"), MISHAP=mishap)
    assert (run.returncode, miniature.results()["counts"]["error"]) == (2, 1)
    assert "Errors: the suite could not judge 1 case" in run.stdout
    assert run.stdout.splitlines()[-1].startswith("gate: error")
    stored = miniature.build / "results"
    assert not any("draft" in each for each in miniature.results()["cases"])
    assert ElementTree.parse(stored / "junit.xml").getroot().get("errors") == "1"
    assert miniature.run(miniature.source / "scripts/summarize", stored, "--known-issues",
                         waiver("*", "crash")).returncode == 2
    assert miniature.run_tests("--bisect", MISHAP=mishap).returncode == 125


@pytest.mark.parametrize("mishap, code", [("", 0), ("wrong", 1), ("unbuilt", 125), ("trouble", 125),
                                          ("bad-input", 125)])
def test_the_scripts_and_the_executable_tell_git_bisect_the_same(miniature, mishap, code):
    assert miniature.run_tests("--bisect", MISHAP=mishap).returncode == code
    executable = miniature.build / "bin/hip-atomics-cts"
    assert miniature.run(executable, "--bisect", MISHAP=mishap).returncode == code


def test_a_failure_beside_an_error_is_red(miniature):
    miniature.run_tests()
    plot = f" {miniature.results()['cases'][0]['seed']}:wrong "
    assert miniature.run_tests(MISHAP="trouble", PLOT=plot).returncode == 1


def test_ctest_runs_an_error_again_and_then_has_a_verdict(miniature):
    assert "gate: error" in miniature.ctest(MISHAP="trouble").stdout
    assert miniature.ctest("--rerun-failed").returncode == 0


def started(miniature, *arguments, **variables):
    return subprocess.Popen([miniature.source / "scripts/run-tests", "-j", "1", *arguments],
                            env={**miniature.environment, **variables}, stdout=subprocess.PIPE,
                            text=True, start_new_session=True)


def test_time_spent_suspended_is_no_hang(miniature, tmp_path):
    with started(miniature, "--deadline", "1", "Unit_long", CASE_MILLISECONDS="200",
                 TRACE=str(tmp_path / "trace")) as run:
        wait_for((tmp_path / "trace").exists)
        os.killpg(run.pid, signal.SIGSTOP)
        time.sleep(1.5)
        os.killpg(run.pid, signal.SIGCONT)
        assert "gate: green" in run.communicate()[0]


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_compiling_shows_its_progress_and_uses_none_of_the_duration(miniature, mock_tool, jobs):
    clang = mock_tool("clang", "echo clang version 22.1.0")
    run = miniature.run_tests("-j", jobs, "--duration", "0.5", "--compiler", clang, "Unit_long",
                              COMPILE_MILLISECONDS="250")
    assert (run.returncode, miniature.results()["counts"]["pass"]) == (0, 5), run.stdout
    assert "compiling kernels " in run.stdout
    assert "compiled 2 of 5 kernels" in (miniature.build / "results/tests.log").read_text()


@pytest.mark.parametrize("command", ["run_tests", "ctest"])
@pytest.mark.parametrize("arguments, variables", [(["--levle", "quick"], {}),
                                                  ([], {"CTS_SEED": "x"})])
def test_a_mistake_does_not_erase_an_interrupted_runs_failures(miniature, command, arguments,
                                                               variables):
    stored = miniature.build / "results"
    miniature.ctest()
    (stored / "interrupted-results.json").unlink(missing_ok=True)
    miniature.ctest(MISHAP="wrong", MISHAP_IN="Unit_add - int", KILL_RUN_IN="Unit_min")
    for _ in range(2):
        if command == "ctest":
            assert miniature.ctest(**variables or {"CTS_SHARD": "3/2"}).returncode != 0
        else:
            assert miniature.run_tests(*arguments, **variables).returncode == 2
    kept = stored / "interrupted-results.json"
    assert runs.load([kept if kept.exists() else stored])["counts"]["fail"] == 1


def test_a_full_disk_leaves_no_green_file(tmp_path):
    def merge(run, most_bytes=resource.RLIM_INFINITY):
        def limit():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (most_bytes, most_bytes))
        return subprocess.run([sys.executable, "-B", SCRIPTS_DIR / "lib/run.py", "results.merge",
                               tmp_path / run, "-o", tmp_path / "out"], preexec_fn=limit,
                              capture_output=True).returncode
    write_record(tmp_path / "green", case("pass"))
    write_record(tmp_path / "red", case("fail"))
    assert (merge("green"), merge("red", most_bytes=0)) == (0, 2)
    assert not {"junit.xml", "summary.txt", "results.json"}.intersection(
        os.listdir(tmp_path / "out"))
    assert json.loads((tmp_path / "out/previous-results.json").read_text())["gate"] == "green"
