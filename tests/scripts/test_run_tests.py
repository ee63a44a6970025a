"""scripts/run-tests, and so scripts/conform: few processes, every GPU, and a timed run."""

import json
import time

import pytest
from conftest import ALL_TESTS

from cts.results import runs
from cts.run import listing, schedule


def processes(miniature):
    return len(list((miniature.build / "results/records").glob("*[0-9].jsonl")))


def verdicts(miniature):
    return [(case["case"], case["verdict"]) for case in miniature.results()["cases"]]


def test_one_process_gives_the_verdicts_seeds_and_replays_of_ctest(miniature):
    def cases():
        return [{**case, "seconds": 0} for case in miniature.results()["cases"]]
    miniature.ctest(MISHAP="wrong", CTS_ITERATIONS="3")
    under_ctest = cases()
    assert miniature.run_tests("-j", "1", "-I", "3", MISHAP="wrong").returncode == 1
    assert (cases(), processes(miniature)) == (under_ctest, 1)


@pytest.mark.parametrize("mishap, kind", [("abort", "crash"), ("hang", "hang"),
                                          ("hip-error", "hip-error")])
def test_it_starts_again_after_the_case_that_died(miniature, waiver, mishap, kind):
    command = ("-j", "1", "--deadline", "0.3", "Unit_long", "Unit_min")
    variables = {"MISHAP": mishap, "MISHAP_IN": "Unit_long", "MISHAP_CASE": "b"}
    rest = [(name, "pass") for name in ("c", "d", "e", "only")]
    assert miniature.run_tests(*command, **variables).returncode == 1
    assert verdicts(miniature) == [("a", "pass"), ("b", "fail"), *rest]
    assert (miniature.results()["complete"], processes(miniature)) == (True, 2)
    waived = miniature.run_tests(*command, "--known-issues", waiver("Unit_long", kind),
                                 "--fixed-is-failure", **variables)
    assert (waived.returncode, verdicts(miniature)) == (0, [("a", "pass"), ("b", "known"), *rest])


def test_a_test_that_keeps_dying_is_given_up_and_the_others_run(miniature):
    miniature.run_tests("-j", "1", "Unit_long", "Unit_min", MISHAP="abort", MISHAP_IN="Unit_long")
    assert verdicts(miniature) == [("a", "fail"), ("b", "fail"), ("c", "fail"), ("only", "pass")]
    assert miniature.results()["problems"] == ["1 test (Unit_long) did not run to the end"]


def test_a_hip_error_does_not_spoil_the_other_names(miniature):
    miniature.run_tests("-j", "1", MISHAP="hip-error", MISHAP_IN="Unit_add - float")
    assert [case["test"] for case in miniature.results()["cases"]
            if case["verdict"] == "fail"] == ["Unit_add - float"]


@pytest.mark.parametrize("variables", [{"MISHAP": "dies-on-exit"}, {"DIE_BEFORE": "Unit_min"}])
def test_a_death_outside_any_case_is_an_error(miniature, variables):
    assert miniature.run_tests("-j", "1", **variables).returncode == 2
    assert [case["kind"] for case in miniature.results()["cases"] if "kind" in case] == [
        "no-verdict"]
    assert "Unit_peer" in miniature.tests_run()


@pytest.mark.parametrize("variables, cause", [
    ({"MISHAP": "bad-input"}, "the input is bad"),
    ({"CTS_LAUNCHER": "false"}, "ended without a verdict"),
    ({"CTS_LAUNCHER": """sh -c 'exec "$@" </dev/null' -"""}, "must pass standard input on"),
])
def test_a_run_that_cannot_go_on_says_why(miniature, variables, cause):
    run = miniature.run_tests(**variables)
    assert (run.returncode, miniature.results()["gate"]) == (2, "red")
    assert cause in run.stdout


def test_jobs_have_a_gpu_each_and_multi_gpu_tests_run_alone(miniature):
    assert miniature.run_tests("-j", "8", CTS_SIM_DEVICES="4", GPUS="13").returncode == 0
    records = [[json.loads(line) for line in path.read_text().splitlines()]
               for path in sorted((miniature.build / "results/records").glob("*.jsonl"))]
    *together, alone = records
    gpus = [record[1]["index"] for record in together]
    assert sorted(gpus) in ([1], [3], [1, 3])
    assert [line["test"] for line in alone if line["type"] == "test"] == ["Unit_peer"]


def test_every_gpu_runs_every_test_and_has_a_verdict_line(miniature, tmp_path):
    run = miniature.run_tests("--device-index", "all", GPUS="013", MISHAP="wrong", MISHAP_GPU="1")
    results = miniature.results()
    assert run.returncode == 1
    assert sorted((case["gpu"], case["test"]) for case in results["cases"]) == [
        (gpu, test) for gpu in (0, 1, 3) for test in sorted(ALL_TESTS)]
    lines = [line.split() for line in run.stdout.splitlines() if line.startswith("GPU ")]
    assert [line[1:3] for line in lines] == [["0:", "green,"], ["1:", "red,"], ["3:", "green,"]]
    assert "0000:03:00.0" in " ".join(lines[2])
    (miniature.build / "results/results.json").rename(tmp_path / "node1")
    miniature.run_tests("--device-index", "all", GPUS="0")
    fleet = runs.load([tmp_path / "node1", miniature.build / "results"])
    assert [(gpu["part"], gpu["gate"]) for gpu in fleet["gpus"]] == [
        ("node1", "green"), ("node1", "red"), ("node1", "green"), ("results", "green")]


@pytest.mark.parametrize("duration", [[], ["--duration", "0.5"]])
def test_a_gpu_that_cannot_be_opened_is_an_error_and_the_others_are_tested(miniature, duration):
    run = miniature.run_tests("--device-index", "all", *duration, GPUS="01", DEAD_GPU="1")
    assert run.returncode == 2
    assert [gpu["gate"] for gpu in miniature.results()["gpus"]] == ["green", "error"]


def test_a_timed_run_goes_round_with_new_seeds_and_ends_cleanly(miniature, tmp_path):
    began = time.monotonic()
    run = miniature.run_tests("--duration", "2", "-j", "1", SEEDS=str(tmp_path / "seeds"),
                              CASE_MILLISECONDS="5")
    assert 2 < time.monotonic() - began < 15
    assert run.returncode == 0, run.stdout
    assert "testing 1/2 s" in run.stdout
    assert "reached 6 of 6 tests" in run.stdout
    seeds = (tmp_path / "seeds").read_text().split()
    after_quick = seeds[len(ALL_TESTS):]
    assert len(set(after_quick)) == len(after_quick) > 3 * len(ALL_TESTS)
    results = miniature.results()
    assert (len(results["cases"]), results["complete"]) == (len(ALL_TESTS), True)
    assert results["operations"] == len(seeds)


def test_a_timed_run_stops_inside_a_test_and_says_how_far_it_came(miniature):
    run = miniature.run_tests("--duration", "1", "-j", "1", "Unit_long", "Unit_min",
                              CASE_MILLISECONDS="1100")
    assert (run.returncode, len(miniature.results()["cases"])) == (0, 1)
    assert "reached 1 of 2 tests" in run.stdout


def test_the_executable_takes_both_options_too(miniature):
    programs = miniature.build / "bin"
    command = [programs / "hipsim", "--arch", "gfx1030", "--", programs / "hip-atomics-cts"]
    run = miniature.run(*command, "--device-index", "all", "--duration", "1", "[rmw]", GPUS="02")
    assert run.returncode == 0, run.stdout
    assert [(gpu["index"], gpu["target"]) for gpu in miniature.results()["gpus"]] == [
        (0, "gfx1030"), (2, "gfx1030")]


def test_the_broadest_tests_come_first():
    tests = [listing.Test(f"{function}_{topic} - {kind}", frozenset((function, topic)))
             for function in ("add", "min", "xor") for topic in ("rmw", "lanes", "litmus")
             for kind in ("int", "long", "float")]
    order = schedule.broadest_first(tests)
    assert sorted(order, key=tests.index) == tests
    first = " ".join(test.full_name for test in order[:5])
    assert all(word in first for word in "add min xor rmw lanes litmus int long float".split())
