"""scripts/conform, as a user runs it."""

import json
import os
import pty
import re
import signal
import subprocess
import time
from pathlib import Path

import pytest

from cts import progress

ADD_TYPES = {"Unit_add - int", "Unit_add - unsigned long", "Unit_add - float"}


def test_a_green_run_names_its_device_first_and_last(miniature):
    run = miniature.conform()
    lines = run.stdout.splitlines()
    assert run.returncode == 0
    assert "hipsim" in lines[0]
    assert lines[-1] == "gate: green, on hipsim, simulating gfx90a"
    assert (miniature.build / "results/junit.xml").exists()


def test_a_failure_is_red_and_its_replay_command_fails_alike(miniature):
    run = miniature.conform(MISHAP="wrong")
    assert run.returncode == 1
    replay = run.stdout.partition("replay: ")[2].splitlines()[0]
    replayed = miniature.run("sh", "-c", replay, MISHAP="wrong")
    assert replayed.returncode == 1
    assert "lane 3 is wrong" in replayed.stdout


@pytest.mark.parametrize("filters, expected", [
    (["Unit_add"], ADD_TYPES),
    (["system"], {"Unit_add_system"}),
    (["atomicAdd"], ADD_TYPES),
    (["[rmw]~[atomicAdd]"], {"Unit_add_system"}),
    (["Unit_add - unsigned long", "atomicMin"], {"Unit_add - unsigned long", "Unit_min"}),
    (["* - float"], {"Unit_add - float"}),
    (["benchmark"], {"Unit_slow"}),
])
def test_filters_select(miniature, filters, expected):
    run = miniature.conform(*filters)
    assert run.returncode == 0, run.stdout
    assert miniature.tests_run() == expected


def test_options_reach_the_tests(miniature, known_issue):
    assert miniature.conform("--seed", "7", "-I", "3", "--level", "quick").returncode == 0
    results = miniature.results()
    assert (results["seed"], results["iterations"], results["level"]) == ("7", 3, "quick")
    assert miniature.conform("--require", "multigpu").returncode == 1
    assert miniature.conform("--deadline", "0.2", MISHAP="hang").returncode == 1
    assert miniature.conform("--known-issues", known_issue, MISHAP="wrong").returncode == 0
    assert miniature.conform("--known-issues", known_issue, "--fixed-is-failure").returncode == 1


@pytest.mark.parametrize("arguments, cause", [
    (["--levle", "quick"], "--levle"),
    (["--level", "fast"], "'fast'"),
    (["--seed", "x"], "'x' is not a whole number"),
    (["-I", "99999999"], "from 1 to 1000000"),
    (["--shard", "3/2"], "'3/2' is not I/N"),
    (["--compiler", "no-such-clang"], "there is no program 'no-such-clang'"),
    (["--target", "mi300"], "is not targets such as gfx942"),
    (["--variant", "cumode,dpp"], "'cumode,dpp' is not made of default, optimizer-off"),
    (["--variant", "O0,optimizer-dpp"], "O0 and optimizer-dpp exclude each other"),
    (["--runtime", "rocm", "--device", "rocm"], "for hipsim only, and not for --device rocm"),
    (["--arch", "mi300"], "unknown architecture 'mi300'"),
    (["Unit_add", "atomicMinn"], "did you mean 'atomicMin'"),
    (["[nothing]"], "no test name or tag matches '[nothing]'"),
    (["--require", "nothing"], "no selected test has the required tag"),
    (["--known-issues", "missing.toml"], "no file 'missing.toml'"),
    (["--known-issues", "CMakePresets.json"], "CMakePresets.json:1"),
    (["--build-dir", "."], "is a source directory"),
    (["--duration", "0"], "'0' is not a number of seconds above 0"),
    (["--duration", "5", "--shard", "1/2"], "cannot be used with --shard"),
    (["--case", "one"], "hip-atomics-cts 'TEST' --case 'NAME'"),
    (["--arch", "gfx9999"], "cannot build for the architecture 'gfx9999'"),
])
def test_bad_input_gets_a_short_message_and_leaves_nothing_green(miniature, arguments, cause):
    miniature.run_tests()
    before, results = miniature.results(), miniature.build / "results"
    run = miniature.conform(*arguments, "--results-dir", results)
    assert run.returncode == 2
    assert cause in run.stdout
    assert len(run.stdout.splitlines()) <= 4
    assert miniature.results()["gate"] == "red"
    assert json.loads((results / "previous-results.json").read_text()) == before


def test_help_and_building_alone_keep_the_results(miniature):
    miniature.run_tests()
    assert [miniature.conform(option).returncode for option in ("-h", "--build-only")] == [0, 0]
    assert miniature.results()["gate"] == "green"


def test_another_projects_build_directory_is_left_alone(miniature, tmp_path):
    cache = tmp_path / "CMakeCache.txt"
    cache.write_text("CMAKE_PROJECT_NAME:STATIC=other\n")
    run = miniature.conform("--build-dir", tmp_path)
    assert run.returncode == 2
    assert "holds a build of other" in run.stdout
    assert list(tmp_path.iterdir()) == [cache]


def test_the_device_and_flags_can_change_in_one_build_directory(miniature):
    run = miniature.conform("--device", "rocm", CTS_LAUNCHER="env", HIPFLAGS="-DFROM_HIPFLAGS")
    assert run.stdout.splitlines()[-1] == "gate: green, on Fake GPU (gfx942)"
    assert "-DFROM_HIPFLAGS" in miniature.results()["toolchain"]["flags"]
    assert miniature.conform().stdout.endswith("simulating gfx90a\n")
    assert "-DFROM_HIPFLAGS" not in miniature.results()["toolchain"]["flags"]


def test_a_run_that_is_ended_keeps_what_it_had_and_is_incomplete(miniature, mock_tool, tmp_path):
    environment = {**miniature.environment, "MISHAP": "hang", "CTEST_PARALLEL_LEVEL": "1",
                   "CTS_LAUNCHER": str(mock_tool("noting", 'printf $$ >"$0.pid"; exec "$@"'))}
    command = miniature.conform_command("--results-dir", tmp_path, "--deadline", "20")
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as conform:
        while conform.poll() is None and not any(
                "Unit_min" in path.read_text() for path in tmp_path.glob("records/*.jsonl")):
            time.sleep(0.05)
        conform.send_signal(signal.SIGTERM)
        assert "gate: red, incomplete" in conform.communicate()[0]
    assert conform.returncode == 130
    assert "Unit_min" in (tmp_path / "results.json").read_text()
    assert "the run did not finish" in (tmp_path / "junit.xml").read_text()
    pid = (tmp_path / "noting.pid").read_text()
    assert has_ended(pid), "the hung test still holds its GPU"


def has_ended(pid):
    for _ in range(100):
        try:
            if ") Z " in Path(f"/proc/{pid}/stat").read_text():
                return True
        except OSError:
            return True
        time.sleep(0.05)
    return False


def test_two_signals_during_a_build_give_one_line(miniature, mock_tool, tmp_path):
    """As `timeout` sends them. The build is slow to die, so the second finds it still there."""
    stopping = tmp_path / "stopping"
    mock_tool("cmake", f"trap 'touch {stopping}; sleep 0.5; exit 1' TERM; echo '[1/2]'; sleep 60")
    program = ("import sys; from cts import console, tools; sys.exit(console.run_main('conform', "
               "lambda log: tools.run_logged('building', log[:1], tools.Path(log[1]), {}), "
               "sys.argv[1:]))")
    log = tmp_path / "log"
    with subprocess.Popen(["python3", "-c", program, tmp_path / "cmake", log], text=True,
                          cwd=miniature.source / "scripts/lib", stderr=subprocess.PIPE) as conform:
        for has_happened in (lambda: log.exists() and log.read_text(), stopping.exists):
            while conform.poll() is None and not has_happened():
                time.sleep(0.02)
            conform.send_signal(signal.SIGTERM)
        for _ in range(100):
            conform.send_signal(signal.SIGTERM)
            time.sleep(0.001)
        assert conform.communicate()[1] == "conform: interrupted\n"
    assert conform.returncode == 130


def test_a_terminal_sees_progress_and_failures_as_they_come(miniature):
    screen, terminal = pty.openpty()
    subprocess.run(miniature.conform_command("-j", "1"), stdout=terminal,
                   env={**miniature.environment, "MISHAP": "wrong"})
    shown = b""
    while b"gate:" not in shown:
        shown += os.read(screen, 4096)
    os.close(screen)
    os.close(terminal)
    assert re.search(rb"\rtesting 6/6, 1 failed, 0:\d\d  Unit_peer\x1b\[K", shown)


def test_the_compilers_options_reach_the_tests(miniature, mock_tool):
    clang = mock_tool("my clang", "echo clang version 23.1.0")
    miniature.conform("--compiler", clang, "--compiler-flags", "-O1", "--target", "gfx942",
                      "--target", "sm_90")
    assert ("/my clang' --compiler-flags -O1 --target gfx942 --target sm_90"
            in miniature.results()["cases"][0]["replay"])


def test_a_log_gets_a_line_of_progress_each_minute(monkeypatch, capsys):
    seconds = iter([0, 10, 20, 70, 80, 130])
    monkeypatch.setattr(progress.time, "monotonic", lambda: next(seconds))
    building = progress.Progress("building")
    for done in (75, 76, 77, 78, 79):
        building.show(done, 100)
    monkeypatch.undo()
    assert capsys.readouterr().out.splitlines() == [
        "building 75/100, 0:10", "building 77/100, 1:10", "building 79/100, 2:10"]
