"""scripts/matrix, scripts/check and scripts/benchmark, without their long builds."""

import os
import sys
from contextlib import nullcontext

import pytest

from cts.building.build import VARIANTS
from cts.console import Refusal
from cts.development import benchmark, check, fingerprint, matrix
from cts.development.matrix_rows import CI_ROWS, ROWS
from cts.results.outcomes import VERDICTS


def is_wave64(row):
    return row.runs_on.startswith("gfx9") or "wave64" in row.variant


def variants_of(row):
    is_iterative = (row.toolchain, row.variant) == ("current", "default")
    return row.variant.split(",") + ["optimizer-iterative"] * is_iterative


def test_each_variant_runs_with_both_wave_sizes():
    covered = {(variant, is_wave64(row)) for row in ROWS for variant in variants_of(row)
               if row.runs_on and row.toolchain != "nvidia"}
    wanted = {(variant, wave64) for variant in VARIANTS for wave64 in (False, True)}
    assert wanted - covered == {("O0", False), ("wave64", False)}


def test_ci_covers_both_releases_and_the_dpp_scan():
    rows = matrix.select_rows(CI_ROWS)
    assert {row.toolchain for row in rows} == {"oldest", "current"}
    assert any("optimizer-dpp" in variants_of(row) for row in rows)


def test_the_matrix_resumes_with_the_rows_that_were_not_green(tmp_path, monkeypatch, capsys):
    ran = []

    def execute(row, directory):
        ran.append(row.name)
        ok = row.runs_on == "gfx90a"
        return matrix.Outcome("green" if ok else "red", ok, "clang 15",
                              {"pass": 1234, "fail": 0, "skip": 2, "known": 3, "fixed": 0})

    monkeypatch.setattr(matrix, "_execute", execute)
    monkeypatch.setattr(fingerprint, "SOURCE_DIR", tmp_path)
    arguments = ["oldest-*", "--build-dir", str(tmp_path)]
    assert matrix.main(arguments) == 1
    assert matrix.main(arguments) == 1
    assert ran == ["oldest-gfx90a", "oldest-gfx1030", "oldest-gfx1030"]
    counts = [{"pass": "1,234", "skip": "2", "known": "3"}.get(name, "0") for name in VERDICTS]
    assert f"| gfx90a | default | standard | {' | '.join(counts)} | green |" in (
        capsys.readouterr().out)

    (tmp_path / "known-issues.toml").write_text("changed")
    assert matrix.main(["oldest-gfx90a", "--build-dir", str(tmp_path)]) == 0
    assert ran[3:] == ["oldest-gfx90a"]


@pytest.fixture
def commands(tmp_path, monkeypatch):
    """What check and matrix would have run, on sources in tmp_path. Each command succeeds."""
    ran = []
    monkeypatch.setattr(fingerprint, "SOURCE_DIR", tmp_path)
    monkeypatch.setattr(check, "set_up", lambda _: {})
    monkeypatch.setattr(check, "passes", lambda *command: not ran.append(command))
    monkeypatch.setattr(matrix, "_run", lambda command: ran.append(command) or 0)
    return ran


@pytest.mark.parametrize("step, source", [
    ("faults", "scripts/lib/cts/tools.py"), ("rocm-runtime", "tests/rocm/scenes.hip")])
def test_check_repeats_a_slow_step_only_after_a_change(tmp_path, commands, step, source):
    def runs(changed=None, *options):
        if changed:
            (tmp_path / changed).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / changed).write_text("changed")
        commands.clear()
        assert check.main([step, "--build-dir", str(tmp_path), *options]) == 0
        return bool(commands)

    assert runs()
    assert not runs("scripts/lib/cts/__pycache__/tools.pyc")
    assert runs(source)
    assert runs(None, "--again")


@pytest.mark.parametrize("step", ["faults", "rocm-runtime"])
def test_check_repeats_a_slow_step_that_failed(tmp_path, commands, monkeypatch, step):
    arguments = [step, "--build-dir", str(tmp_path)]
    assert check.main(arguments) == 0
    monkeypatch.setattr(check, "passes", lambda *command: "ctest" not in command)
    monkeypatch.setattr(matrix, "_run", lambda command: int("--except" in command))
    assert check.main([*arguments, "--again"]) == 1
    assert check.main(arguments) == 1


def test_the_matrix_scores_the_faults_at_standard_and_check_at_quick(tmp_path, commands):
    assert matrix.main(["*-faults", "--build-dir", str(tmp_path)]) == 0
    assert check.main(["faults", "--build-dir", str(tmp_path)]) == 0
    assert [command[command.index("--level") + 1] for command in commands
            if any(word.endswith("/fault-score") for word in command)] == ["standard", "quick"]


@pytest.mark.parametrize("status, counts, result", [
    (2, {"pass": 1, "error": 1}, "error"),
    (1, {"fail": 1, "error": 1}, "red"),
    (2, None, "could not build or start"),
    (0, None, "could not build or start"),
])
def test_a_row_that_is_not_green_says_why(tmp_path, monkeypatch, status, counts, result):
    results_file = tmp_path / "rows/oldest-gfx90a/results.json"
    results_file.parent.mkdir(parents=True)
    results_file.write_text("of an earlier run")

    def run(_):
        if counts:
            results_file.write_text("")
        return status

    monkeypatch.setattr(matrix, "_run", run)
    monkeypatch.setattr(matrix, "read_results", lambda _: {"toolchain": {}, "counts": counts})
    outcome = matrix.run_row(ROWS[0], tmp_path, resume=False)
    assert (outcome.result, outcome.ok) == (result, False)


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


def test_every_step_runs_once_but_hipsim_tsan_only_when_it_is_named(tmp_path, monkeypatch):
    ran = []
    beside = []
    monkeypatch.setattr(check, "set_up", lambda _: {})
    monkeypatch.setattr(check, "_started", lambda names, *_: nullcontext(beside.extend(names)))
    monkeypatch.setattr(check, "run_steps",
                        lambda steps: ran.append([name for name in steps if steps[name]]))
    check.main([])
    check.main(["hipsim-tsan"])
    assert sorted([*ran[0], *beside, "hipsim-tsan"]) == sorted(check._steps(tmp_path))
    assert ran[1] == ["hipsim-tsan"]


@pytest.mark.parametrize("code", [0, 1])
def test_a_background_step_keeps_its_output_and_its_verdict(tmp_path, monkeypatch, capsys, code):
    (tmp_path / "check").write_text(f'#!/bin/sh\necho "ran $3"; exit {code}\n')
    (tmp_path / "check").chmod(0o755)
    monkeypatch.setattr(check, "SCRIPTS_DIR", tmp_path)
    with check._started(["lint"], 19, tmp_path) as finish:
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
