"""scripts/run-tests has cases run ahead of their turn, on several threads."""

import itertools

import pytest


def cases(miniature):
    return [{**case, "seconds": 0} for case in miniature.results()["cases"]]


def run(miniature, threads, *options, **variables):
    return miniature.run_tests("-j", "1", "--threads", threads, *options, "Unit_ahead", "Unit_min",
                               MISHAP_IN="Unit_ahead", MISHAP_CASE="c", **variables).returncode


def test_cases_run_at_once_and_only_once(miniature, tmp_path):
    trace = tmp_path / "trace"
    assert run(miniature, "5", "--deadline", "5", TRACE=str(trace), MEET="5") == 0
    assert trace.read_text().count("Unit_ahead") == 5
    assert run(miniature, "4", "--deadline", "0.3", MEET="5") == 1


@pytest.mark.parametrize("mishap", ["", "wrong", "abort", "killed", "hang"])
def test_results_do_not_depend_on_the_threads(miniature, mishap):
    options = ("-I", "3", "--deadline", "0.5")
    assert run(miniature, "1", *options, MISHAP=mishap) == int(mishap != "")
    alone = cases(miniature)
    assert run(miniature, "3", *options, MISHAP=mishap) == int(mishap != "")
    assert cases(miniature) == alone
    assert [case["case"] for case in alone if case["verdict"] == "fail"] == ["c"] * (mishap != "")


def test_an_error_of_the_runtime_spoils_no_earlier_case(miniature):
    assert run(miniature, "3", MISHAP="hip-error") == 1
    assert [case["verdict"] for case in cases(miniature)][:3] == ["pass", "pass", "fail"]


def test_a_known_issue_waives_a_death_ahead(miniature, waiver):
    assert run(miniature, "3", "--known-issues", waiver("Unit_ahead", "crash"), MISHAP="abort") == 0


def test_a_death_that_does_not_happen_again_still_counts(miniature):
    assert run(miniature, "3", MISHAP="abort-ahead") == 1
    blamed = {case["case"]: case for case in cases(miniature) if case["verdict"] == "fail"}
    assert "it did not happen again" in blamed["c"]["message"]


@pytest.mark.parametrize("mishap", ["", "wrong", "abort", "killed", "hang"])
def test_a_group_is_recorded_while_the_next_one_runs(miniature, mishap):
    def run_many(threads):
        assert miniature.run_tests("-j", "1", "--threads", threads, "--deadline", "0.5", "many",
                                   MISHAP_IN="Many_502", MISHAP=mishap).returncode == bool(mishap)
        return cases(miniature)
    together = run_many("3")
    assert len(together) == 1040
    assert [case["test"] for case in together
            if case["verdict"] != "pass"] == ["Many_502"] * bool(mishap)
    assert together == run_many("1")


def test_each_phase_has_the_gpu_to_itself(miniature, tmp_path):
    phases = tmp_path / "phases"
    assert miniature.run_tests("-j", "1", "--threads", "3", "many",
                               PHASES=str(phases)).returncode == 0
    assert [phase for phase, _ in itertools.groupby(phases.read_text().splitlines())] == [
        "0 ahead", "1 ahead", "2 ahead", "3 in turn"]


def test_bad_input_ahead_ends_the_run(miniature):
    assert run(miniature, "3", MISHAP="no-memory") == run(miniature, "1", MISHAP="no-memory") != 0


def test_reproducers_get_the_gpu_to_themselves(miniature, tmp_path):
    assert run(miniature, "3", "--reproducer", str(tmp_path), MISHAP="abort-ahead") == 0


def test_a_race_that_showed_before_a_waived_death_still_counts(miniature, waiver):
    assert run(miniature, "5", "--known-issues", waiver("Unit_ahead", "crash"), MISHAP="abort",
               RACE_AHEAD="b", CASE_MILLISECONDS="200") == 1
    assert [case["case"] for case in cases(miniature) if case["verdict"] == "fail"] == ["b"]
