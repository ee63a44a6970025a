"""scripts/fault-score, against a mock whose faults are named after what they do."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from cts.tools import SCRIPTS_DIR

DATA = "share/hip-atomics-cts"


def make_tree(tree, architectures="gfx90a", device="sim"):
    (tree / DATA / "ctest").mkdir(parents=True)
    (tree / DATA / "ctest/settings.cmake").write_text(
        f'set(cts_device "{device}")\nset(cts_architectures "{architectures}")\n')
    (tree / "bin").mkdir()
    mock = (Path(__file__).parent / "mock_hipsim.py").read_text()
    for name in ("hipsim", "hip-atomics-cts"):
        (tree / "bin" / name).write_text(f"#!{sys.executable} -S\n{mock}")
        (tree / "bin" / name).chmod(0o755)
    return tree


@pytest.fixture
def tree(tmp_path):
    return make_tree(tmp_path / "a build")


def score(tree, *arguments, **variables):
    return subprocess.run([SCRIPTS_DIR / "fault-score", "--build-dir", tree, *arguments],
                          env={**os.environ, **variables}, capture_output=True, text=True)


def runs(tree, fault):
    logged = map(json.loads, (tree / "runs.jsonl").read_text().splitlines())
    return [run["tests"] for run in logged if run["fault"] == fault]


def test_it_stops_at_the_first_catch_and_tries_that_test_without_the_fault(tree, tmp_path):
    result = score(tree, "caught-0", "--markdown", tmp_path / "table.md")
    assert result.returncode == 0
    assert "Unit_7 - float, on gfx90a" in result.stdout
    assert "Unit_7 - float" in runs(tree, "caught-0")[-1]
    assert runs(tree, "") == [["Unit_7 - float"]]
    cases = sum(runs(tree, "caught-0"), []).index("Unit_7 - float") + 1
    assert (f"| `caught-0` | what caught-0 does | Unit\\_7 - float, on gfx90a | {cases} | "
            in (tmp_path / "table.md").read_text())


@pytest.mark.parametrize("fault, outcome", [
    ("missed", "1 missed, 0 never"), ("known", "1 missed, 0 never"), ("deadly", "1 run died"),
    ("silent", "0 missed, 1 never"), ("flaky", "0 missed, 1 never")])
def test_what_is_no_catch(tree, fault, outcome):
    result = score(tree, fault)
    assert result.returncode == 1
    assert outcome in result.stdout


def test_every_test_with_a_kernel_runs_once_in_an_order_that_ignores_the_fault(tree):
    score(tree, "missed", "silent")
    tests = sum(runs(tree, "missed"), [])
    assert len(tests) == len(set(tests)) == 40
    assert all(" - " in test for test in tests)
    assert runs(tree, "silent") == runs(tree, "missed")


def test_the_tests_after_a_death_still_run(tree):
    assert score(tree, "deadly-then-caught").returncode == 0


def test_a_test_that_is_red_anyway_catches_nothing(tree):
    result = score(tree, "missed", MOCK_BROKEN_TEST="Unit_3 - int")
    assert result.returncode == 1
    assert "fails without a fault too, so not counted: Unit_3 - int" in result.stdout
    assert " 40 cases" in result.stdout


@pytest.mark.parametrize("level, more, code", [
    ("standard", [], 1), ("quick", [], 0), ("quick", ["--except", "caught-0"], 1)])
def test_only_quick_may_miss_a_tenth(tree, level, more, code):
    assert score(tree, "--level", level, "caught-*", "missed", *more).returncode == code
    assert json.loads((tree / "runs.jsonl").read_text().splitlines()[0])["level"] == level


def test_a_fault_may_need_another_build(tree, tmp_path):
    other = make_tree(tmp_path / "other", "gfx90a;gfx1100")
    assert "1 never triggered" in score(other, "only-on-gfx1100", "--arch", "gfx90a").stdout
    result = score(tree, "--build-dir", other, "only-on-gfx1100")
    assert result.returncode == 0
    assert "on gfx1100 in other" in result.stdout


def test_a_budget_starts_no_more_faults_but_cuts_none_short(tree):
    result = score(tree, "--budget", "0.001", "-j", "1", "missed", "known")
    assert result.returncode == 1
    assert " 40 cases" in result.stdout
    assert "1 missed, 0 never triggered, 15 not tried" in result.stdout


def test_an_installed_script_finds_its_own_tree(tree):
    shutil.copytree(SCRIPTS_DIR, tree / DATA / "scripts")
    assert subprocess.run([tree / DATA / "scripts/fault-score", "caught-0"]).returncode == 0


@pytest.mark.parametrize("arguments, cause", [
    (["nothing"], "no fault is named 'nothing'"), (["--except", "*"], "leaves no fault"),
    (["--arch", "gfx942"], "no build has the architecture 'gfx942'"),
    (["--budget", "0"], "must be positive"), (["--markdown", "/no/such/file"], "no directory"),
    (["--build-dir", "/no/such/tree"], "neither a build nor an installation")])
def test_bad_input_is_named(tree, arguments, cause):
    result = score(tree, *arguments)
    assert result.returncode == 2
    assert cause in result.stderr


def test_a_tree_that_cannot_run_faults_is_refused(tree, tmp_path):
    assert "faults need hipsim" in score(make_tree(tmp_path / "gpu", device="rocm")).stderr
    (tree / "bin/hipsim").write_text("#!/bin/sh\necho 'one  no such architecture'\n")
    result = score(tree)
    assert result.returncode == 2
    assert "ran no case on gfx90a: one  no such architecture" in result.stderr
