"""scripts/run-tests has several cases run at once, and finds out which of them ended a process."""

import itertools

import pytest

DEATHS = ["abort", "killed", "hang", "hip-error"]


def cases(miniature):
    return [{**case, "seconds": 0} for case in miniature.results()["cases"]]


def not_passed(miniature):
    return {case["case"]: case for case in cases(miniature) if case["verdict"] != "pass"}


def run(miniature, threads, *options, **variables):
    return miniature.run_tests("-j", "1", "--threads", threads, *options, "Unit_shared", "Unit_min",
                               MISHAP_IN="Unit_shared", MISHAP_CASE="c", **variables).returncode


def seed_of(miniature, name):
    run(miniature, "1")
    return next(case["seed"] for case in cases(miniature) if case["case"] == name)


def code_for(mishap):
    return {"": 0, "killed": 2, "trouble": 2}.get(mishap, 1)


def test_cases_run_at_once_and_only_once(miniature, tmp_path):
    trace = tmp_path / "trace"
    assert run(miniature, "5", "--deadline", "5", TRACE=str(trace), MEET="5") == 0
    assert trace.read_text().count("Unit_shared") == 5
    assert run(miniature, "4", "--deadline", "0.3", MEET="5") == 1


@pytest.mark.parametrize("mishap", ["", "wrong", "trouble", *DEATHS])
def test_results_do_not_depend_on_the_threads(miniature, mishap):
    options = ("-I", "3", "--deadline", "0.5")
    assert run(miniature, "1", *options, MISHAP=mishap) == code_for(mishap)
    alone = cases(miniature)
    assert run(miniature, "3", *options, MISHAP=mishap) == code_for(mishap)
    assert cases(miniature) == alone
    assert list(not_passed(miniature)) == ["c"] * (mishap != "")


def test_only_the_cases_that_were_running_run_again(miniature, tmp_path):
    trace = tmp_path / "trace"
    miniature.run_tests("-j", "1", "--threads", "3", "many", MISHAP="abort", MISHAP_IN="Many_502",
                        TRACE=str(trace))
    assert 1040 <= len(trace.read_text().splitlines()) <= 1040 + 3


def test_a_known_issue_waives_a_death_beside_others(miniature, waiver):
    assert run(miniature, "5", "--known-issues", waiver("Unit_shared", "crash"), MISHAP="abort",
               MEET="5") == 0


def test_a_death_that_does_not_happen_again_still_counts(miniature):
    assert run(miniature, "5", MISHAP="abort-beside", MEET="5", CASE_MILLISECONDS="50") == 1
    assert "signal 6" in not_passed(miniature)["c"]["message"]


@pytest.mark.parametrize("other, code", [("killed-beside", 2), ("segfault-beside", 1)])
def test_a_waived_crash_does_not_excuse_another_death(miniature, waiver, other, code):
    """All five are running when `a` ends the process. Then `c` crashes, as it is known to."""
    plot = f" {seed_of(miniature, 'a')}:{other} "
    assert run(miniature, "5", "--known-issues", waiver("Unit_shared", "crash"), MISHAP="abort",
               PLOT=plot, MEET="5", SLOW="bcde") == code
    assert "no case has done that again" in not_passed(miniature)["a"]["message"]


def test_a_crash_on_one_gpu_does_not_excuse_a_death_on_another(miniature, waiver):
    seed = seed_of(miniature, "c")
    assert run(miniature, "5", "--device-index", "all", "--known-issues",
               waiver("Unit_shared", "crash"), GPUS="01", MEET="5", SLOW="abde",
               PLOT=f" {seed}@0:abort-beside {seed}@1:abort ") == 1
    assert [gpu["gate"] for gpu in miniature.results()["gpus"]] == ["red", "green"]


def test_a_case_that_ends_the_run_keeps_the_failures_of_those_beside_it(miniature):
    plot = f" {seed_of(miniature, 'a')}:wrong "
    assert run(miniature, "5", MISHAP="bad-input", PLOT=plot, MEET="5", SLOW="a") == 2
    assert not_passed(miniature)["a"]["verdict"] == "fail"


def test_a_race_that_showed_before_a_waived_death_still_counts(miniature, waiver):
    assert run(miniature, "5", "--known-issues", waiver("Unit_shared", "crash"), MISHAP="abort",
               RACE="b", CASE_MILLISECONDS="200") == 1
    assert not_passed(miniature)["b"]["verdict"] == "fail"


@pytest.mark.parametrize("mishap", ["", "wrong", "abort", "killed", "hang"])
def test_a_run_of_many_tests_does_not_depend_on_the_threads(miniature, mishap):
    def run_many(threads):
        assert miniature.run_tests("-j", "1", "--threads", threads, "--deadline", "0.5", "many",
                                   MISHAP_IN="Many_502",
                                   MISHAP=mishap).returncode == code_for(mishap)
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
        "0 beside others", "1 beside others", "2 beside others", "3 alone"]


def test_reproducers_get_the_gpu_to_themselves(miniature, tmp_path):
    assert run(miniature, "3", "--reproducer", str(tmp_path), MISHAP="abort-beside") == 0
