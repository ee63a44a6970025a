"""Every outcome is judged by itself, and a result claims no more than was checked."""

import pytest

from cts.results import runs
from cts.results.outcomes import combine, outcomes_of


def kinds(case):
    return sorted((each["kind"], each["verdict"]) for each in outcomes_of([case]))


def the_case(miniature):
    return next(case for case in miniature.results()["cases"] if case["test"] == "Unit_min")


@pytest.fixture
def seeds(miniature, tmp_path):
    miniature.run_tests("-I", "4", "Unit_min", SEEDS=str(tmp_path / "seeds"))
    return (tmp_path / "seeds").read_text().split()


@pytest.fixture
def summarized(miniature):
    return lambda *arguments: miniature.run(miniature.source / "scripts/summarize",
                                            miniature.build / "results", *arguments)


@pytest.mark.parametrize("mishap, kind", [("wrong", "wrong-return"), ("abort", "crash")])
def test_a_waived_failure_does_not_cancel_the_other_seeds(miniature, waiver, seeds, mishap, kind):
    run = miniature.run_tests("-I", "4", "--known-issues", waiver("Unit_min", kind), "Unit_min",
                              PLOT=f" {seeds[0]}:{mishap} {seeds[2]}:stray ")
    case = the_case(miniature)
    assert (run.returncode, case["seed"], case["operations"]) == (1, seeds[2], 2)
    assert kinds(case) == sorted([(kind, "known"), ("stray-write", "fail")])
    assert "min-is-wrong: It returns" in run.stdout


def test_a_later_waiver_of_one_failure_leaves_the_other(miniature, waiver, seeds, summarized):
    run = miniature.run_tests("-I", "4", PLOT=f" {seeds[0]}:wrong {seeds[3]}:stray ")
    assert "also failed in a second way" in run.stdout
    again = summarized("--known-issues", waiver("Unit_min", "wrong-return"))
    assert (again.returncode, "a guard changed" in again.stdout) == (1, True)
    both = waiver("Unit_min", 'wrong-return", "stray-write')
    assert summarized("--known-issues", both).returncode == 0


def test_so_does_one_of_an_earlier_attempt(miniature, waiver, summarized):
    miniature.ctest(MISHAP="wrong")
    miniature.ctest("--rerun-failed", MISHAP="stray")
    assert kinds(the_case(miniature)) == [("stray-write", "fail"), ("wrong-return", "fail")]
    assert summarized("--known-issues", waiver("Unit_min", "wrong-return")).returncode == 1


@pytest.mark.parametrize("seed, code", [(1, 1), (3, 0)])
def test_a_later_waiver_does_not_stand_for_seeds_that_a_crash_cut_off(miniature, waiver, seeds,
                                                                      summarized, seed, code):
    miniature.run_tests("-I", "4", PLOT=f" {seeds[seed]}:abort ")
    assert summarized("--known-issues", waiver("Unit_min", "crash")).returncode == code


@pytest.mark.parametrize("reasons, standing", [
    (["never-met", "unconfirmed"], "unconfirmed"), (["unconfirmed", None], None),
    ([None, "unspecified"], "unspecified"),
    (["not-gated-right", "not-gated-wrong"], "not-gated-wrong")])
def test_which_outcome_stands_for_a_case_that_did_not_fail(reasons, standing):
    outcomes = [{"verdict": "skip" if reason in ("never-met", "not-gated-wrong") else "pass",
                 "histogram": [{"outcome": "a", "count": 1, "control": 2, "forbidden": False}],
                 **({"reason": reason} if reason else {})} for reason in reasons]
    for order in (outcomes, outcomes[::-1]):
        case = combine(order)
        assert (case.get("reason"), case["histogram"][0]["control"]) == (standing, 4)


def test_a_topic_that_was_asked_for_and_skipped_is_red(miniature, tmp_path):
    executable = miniature.build / "bin/hip-atomics-cts"
    for run in (miniature.run_tests("rmw", "edge", MISHAP="absent"),
                miniature.run_tests("[rmw],[edge]", MISHAP="absent"),
                miniature.ctest("-L", "rmw|edge", MISHAP="absent"),
                miniature.run(executable, "[rmw],[edge]", MISHAP="absent")):
        assert run.returncode != 0
        assert "gate: red" in run.stdout and "of [edge]" in run.stdout
    parts = [tmp_path / str(index) for index in (1, 2)]
    for part in parts:
        miniature.run_tests("rmw", "edge", "--shard", f"{part.name}/2", "--results-dir", part,
                            MISHAP="absent")
    assert runs.load(parts)["problems"] == [
        "no case ran of [edge], although a filter names that topic"]


def test_in_a_whole_run_the_gate_names_a_topic_that_did_not_run(miniature):
    for run in (miniature.run_tests(MISHAP="absent"), miniature.ctest(MISHAP="absent"),
                miniature.run(miniature.build / "bin/hip-atomics-cts", MISHAP="absent")):
        assert (run.returncode, "gate: green, without [edge]" in run.stdout) == (0, True)


def test_results_say_what_ran_and_compare_notices_sequential_memory(miniature, tmp_path):
    def compare(*options):
        return miniature.run(miniature.source / "scripts/compare", tmp_path / "weak",
                             miniature.build / "results", *options)
    miniature.run_tests("rmw", "--results-dir", tmp_path / "weak")
    run = miniature.run_tests("rmw", CTS_SIM_MEMORY="sequential")
    assert "with sequential memory" in run.stdout
    results = miniature.results()
    assert (results["filters"], results["devices"][0]["memory"]) == (["rmw"], "sequential")
    assert results["date"] >= runs.load([tmp_path / "weak"])["date"] > "2026"
    assert (compare().returncode, compare("--accept-sequential").returncode) == (1, 0)
    assert "sequential memory in place of weak memory" in compare().stdout


def test_compare_is_blocked_by_an_error_in_either_run(miniature, tmp_path):
    miniature.run_tests("--results-dir", tmp_path / "sound")
    miniature.run_tests("--results-dir", tmp_path / "troubled", MISHAP="trouble")
    for order in (("sound", "troubled"), ("troubled", "sound")):
        run = miniature.run(miniature.source / "scripts/compare", *(tmp_path / n for n in order))
        assert (run.returncode, "1 error" in run.stdout) == (1, True)
