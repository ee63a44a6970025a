"""scripts/matrix, scripts/check and scripts/benchmark, without their long builds."""

import os
import sys
from contextlib import nullcontext

import pytest

from cts.building.build import VARIANTS
from cts.console import Refusal
from cts.development import benchmark, check, matrix
from cts.development.matrix_rows import CI_ROWS, ROWS


def is_wave64(row):
    return row.runs_on.startswith("gfx9")


def variants_of(row):
    is_iterative = (row.toolchain, row.variant) == ("current", "default")
    return row.variant.split(",") + ["optimizer-iterative"] * is_iterative


def test_each_variant_runs_with_both_wave_sizes():
    covered = {(variant, is_wave64(row)) for row in ROWS for variant in variants_of(row)
               if row.runs_on and row.toolchain != "nvidia"}
    wanted = {(variant, wave64) for variant in VARIANTS for wave64 in (False, True)}
    assert wanted - covered == {("O0", False)}


def test_ci_covers_both_releases_both_wave_sizes_and_the_dpp_scan():
    rows = matrix.select_rows(CI_ROWS)
    assert {row.toolchain for row in rows} == {"oldest", "current"}
    assert {is_wave64(row) for row in rows} == {False, True}
    assert any("optimizer-dpp" in variants_of(row) for row in rows)


def test_the_matrix_resumes_with_the_rows_that_were_not_green(tmp_path, monkeypatch, capsys):
    ran = []

    def execute(row, directory):
        ran.append(row.name)
        ok = row.runs_on == "gfx90a"
        return matrix.Outcome("green" if ok else "red", ok, "clang 15",
                              {"pass": 1234, "fail": 0, "skip": 2, "known": 3, "fixed": 0})

    monkeypatch.setattr(matrix, "_execute", execute)
    monkeypatch.setattr(matrix, "SOURCE_DIR", tmp_path)
    arguments = ["oldest-*", "--build-dir", str(tmp_path)]
    assert matrix.main(arguments) == 1
    assert matrix.main(arguments) == 1
    assert ran == ["oldest-gfx90a", "oldest-gfx1030", "oldest-gfx1030"]
    assert "| gfx90a | default | standard | 1,234 | 0 | 2 | 3 | 0 | green |" in (
        capsys.readouterr().out)

    (tmp_path / "known-issues.toml").write_text("changed")
    assert matrix.main(["oldest-gfx90a", "--build-dir", str(tmp_path)]) == 0
    assert ran[3:] == ["oldest-gfx90a"]


@pytest.mark.parametrize("main", [matrix.main, check.main, benchmark.main])
def test_an_unknown_name_is_refused(main):
    with pytest.raises(Refusal, match="'nonsense'"):
        main(["nonsense"])


def test_check_goes_on_after_a_failure_and_counts(capsys):
    def refuses():
        raise Refusal("it does not build")

    steps = {"a": lambda: False, "b": refuses, "c": lambda: True}
    assert check.run_steps(steps) == 1
    assert capsys.readouterr().out.endswith("1 passed, 2 failed\n")


def test_tsan_runs_only_when_it_is_named(monkeypatch):
    ran = []
    monkeypatch.setattr(check, "set_up", lambda _: {})
    monkeypatch.setattr(check, "_in_idle_time", lambda *_: nullcontext())
    monkeypatch.setattr(check, "run_steps", lambda steps: ran.append(set(steps)))
    check.main([])
    check.main(["hipsim-tsan"])
    assert ran[0] & {"includes", "hipsim-asan", "hipsim-tsan"} == {"includes", "hipsim-asan"}
    assert ran[1] == {"hipsim-tsan"}


@pytest.mark.parametrize("code", [0, 1])
def test_a_step_in_idle_time_keeps_its_output_and_its_verdict(tmp_path, monkeypatch, capsys, code):
    (tmp_path / "check").write_text(f'#!/bin/sh\necho "ran $3"; exit {code}\n')
    (tmp_path / "check").chmod(0o755)
    monkeypatch.setattr(check, "SCRIPTS_DIR", tmp_path)
    with check._in_idle_time("lint", tmp_path) as finish:
        assert finish() == (code == 0)
    assert "ran lint" in capsys.readouterr().out


def test_figures_are_held_to_their_budgets():
    speed, growth = benchmark.oracle_figures(
        "oracle: 1000000 operations in 0.02 s\noracle: 10000000 operations in 0.4 s\n")
    assert (speed.value, speed.within_budget) == (25, True)
    assert (growth.value, growth.within_budget) == (20, False)
    slow = benchmark.simulator_figure("hipsim: 8000000 wave instructions in 2.0 s (4e6 a second)")
    assert (slow.value, slow.within_budget) == (4, False)


def test_memory_is_measured_in_grandchildren_and_a_failure_is_not_timed():
    hog = ["sh", "-c", f"'{sys.executable}' -c 'b\"x\" * (200 << 20)'; true"]
    assert benchmark.measure(hog, os.environ).peak_mib > 200
    with pytest.raises(Refusal, match="false failed"):
        benchmark.measure(["false"], os.environ)
