"""A run knows what it owes: ways of using ctest that must not turn a red gate green."""

import json
import shutil
import subprocess

import pytest
from conftest import ALL_TESTS, wait_for

from cts.results import runs


def load(*paths):
    return runs.load([*paths])


def failures(results):
    return [(case["test"], case["kind"]) for case in results["cases"]
            if case["verdict"] in ("fail", "error")]


@pytest.fixture
def parts(miniature, tmp_path):
    """Runs ctest once for each list of arguments, and gives the results directories."""
    def run(*argument_lists):
        paths = [tmp_path / f"part {len(list(tmp_path.glob('part *'))) + number}"
                 for number in range(len(argument_lists))]
        for path, arguments in zip(paths, argument_lists):
            miniature.ctest(*arguments, CTS_RESULTS_DIR=str(path))
        return paths
    return run


def test_resuming_a_killed_run_keeps_its_failure(miniature):
    miniature.ctest(MISHAP="wrong", MISHAP_IN="Unit_add - int", KILL_RUN_IN="Unit_min")
    assert miniature.ctest("-F").returncode != 0
    assert failures(miniature.results()) == [("Unit_add - int", "wrong-return")]
    assert miniature.results()["complete"]


def test_resuming_keeps_a_failure_that_only_ctest_saw(miniature, mock_tool):
    launcher = mock_tool("checker", 'case "$*" in *Unit_add_system) "$@"; echo leak; exit 9;; esac'
                         '\nexec "$@"')
    miniature.ctest(CTS_LAUNCHER=str(launcher), KILL_RUN_IN="Unit_min")
    assert miniature.ctest("-F").returncode != 0
    assert failures(miniature.results()) == [("Unit_add_system", "no-verdict")]


def test_a_run_that_was_only_killed_is_green_once_resumed_as_it_began(miniature):
    miniature.ctest(KILL_RUN_IN="Unit_min", CTS_SEED="5")
    assert load(miniature.build / "results")["gate"] == "red"
    for arguments, variables in ((["-R", "peer"], {}), ([], {"CTS_SEED": "6"})):
        assert "-F needs the same build" in miniature.ctest("-F", *arguments, **variables).stdout
    resumed = miniature.ctest("-F")
    assert resumed.returncode == 0, resumed.stdout
    assert "Unit_add" not in resumed.stdout
    assert (miniature.tests_run(), miniature.results()["seed"]) == (ALL_TESTS, "5")


@pytest.mark.parametrize("mishap, kind", [("wrong", "wrong-return"), ("killed", "no-verdict")])
def test_a_failure_stays_though_its_rerun_passes(miniature, mishap, kind):
    miniature.ctest("-L", "^quick$", MISHAP=mishap)
    assert "needs the same CTS_" in miniature.ctest("--rerun-failed", CTS_SEED="2").stdout
    rerun = miniature.ctest("--rerun-failed")
    assert "100% tests passed, 0 tests failed out of 1" in rerun.stdout
    assert rerun.returncode != 0
    results = miniature.results()
    assert (failures(results), len(results["cases"])) == ([("Unit_min", kind)], len(ALL_TESTS))
    assert (results["level"], results["problems"]) == ("quick", [])


def test_a_rerun_after_a_shard_runs_the_test_that_failed(miniature):
    shard = next(f"{index}/3" for index in (1, 2, 3)
                 if "Unit_min" in miniature.ctest("-N", CTS_SHARD=f"{index}/3").stdout)
    miniature.ctest(CTS_SHARD=shard, MISHAP="wrong")
    assert "#3: Unit_min" not in miniature.ctest("-N", CTS_SHARD=shard).stdout
    started = [line.split()[-1] for line in miniature.ctest("--rerun-failed").stdout.splitlines()
               if line.lstrip().startswith("Start ")]
    assert (started, miniature.results()["shards"]) == (["Unit_min"], [shard])


def test_a_rerun_with_a_new_build_owes_the_whole_run_again(miniature):
    miniature.ctest(MISHAP="wrong")
    (miniature.build / "bin/hip-atomics-cts").touch()
    assert miniature.ctest("--rerun-failed").returncode != 0
    assert (miniature.tests_run(), miniature.results()["complete"]) == ({"Unit_min"}, False)
    assert miniature.ctest("--rerun-failed").returncode == 0


def test_stopping_at_a_failure_is_incomplete(miniature):
    miniature.ctest("--stop-on-failure", MISHAP="wrong")
    assert miniature.results()["problems"] == ["1 test (Unit_peer) did not run to the end"]
    assert not miniature.results()["complete"]


def test_a_waived_crash_does_not_vouch_for_the_types_after_it(miniature, waiver):
    run = miniature.ctest(MISHAP="abort", MISHAP_IN="Unit_add - int",
                          CTS_KNOWN_ISSUES=waiver("Unit_add - int", "crash"))
    assert run.returncode != 0
    assert (miniature.results()["complete"], failures(miniature.results())) == (False, [])


def test_strides_merge_only_if_each_is_there_once(parts):
    first, second, third, again, typo, other = parts(
        *(["-I", f"{index},,3"] for index in (1, 2, 3, 2)), ["-I", "3,,3", "-L", "atomcis"],
        ["-I", "3,,3", "-E", "peer"])
    whole = load(first, second, third)
    assert (whole["gate"], {case["test"] for case in whole["cases"]}) == ("green", ALL_TESTS)
    for paths, cause in (([first, second], "missing: 3/3"),
                         ([first, second, third, again], "repeated: 2/3"),
                         ([first, second, typo], "they select other tests"),
                         ([first, second, other], "they select other tests")):
        merged = load(*paths)
        assert (merged["gate"], merged["complete"]) == ("red", False)
        assert cause in "".join(merged["problems"])


def test_ranges_are_parts_too(parts):
    low, high, middle = parts(["-I", "1,2"], ["-I", "3,4"], ["--tests-information", "2,3"])
    assert load(low, high)["gate"] == "green"
    assert "no shard has 2 tests (Unit_min, ...)" in load(low)["problems"][0]
    assert "several shards have 2 tests" in load(low, high, middle)["problems"][0]


def test_a_shard_with_a_mistyped_label_does_not_merge(miniature, tmp_path):
    for index, label in ((1, "atomics"), (2, "atomcis")):
        miniature.ctest("-L", label, CTS_SHARD=f"{index}/2", CTS_RESULTS_DIR=f"{tmp_path}/{index}")
    assert "they select other tests" in load(tmp_path / "1", tmp_path / "2")["problems"][0]


def test_the_records_alone_know_what_was_owed(miniature, mock_tool, tmp_path):
    launcher = mock_tool("picky", 'case "$*" in *Unit_min) exit 0;; esac; exec "$@"')
    for number, variables in enumerate(({"CTS_LAUNCHER": str(launcher)},
                                        {"KILL_RUN_BEFORE": "Unit_peer"})):
        miniature.ctest(**variables)
        copy = shutil.copytree(miniature.build / "results/records", tmp_path / str(number))
        assert "did not run to the end" in load(copy)["problems"][0]
    miniature.ctest()
    copy = shutil.copytree(miniature.build / "results/records", tmp_path / "green")
    assert load(copy)["gate"] == "green"
    (copy / "manifest.json").unlink()
    assert load(copy)["problems"] == [
        "manifest.json is missing, so the selected tests are unknown"]


@pytest.mark.parametrize("arguments, variables, cause", [
    ([], {"CTS_SHARD": "3/2"}, "CTS_SHARD is '3/2'"),
    ([], {"CTS_ARCH": "gfx908"}, "CTS_ARCH is 'gfx908'"),
    ([], {"CTS_SEED": "x"}, "CTS_SEED is 'x'"),
    ([], {"CTS_KNOWN_ISSUES": "absent.toml"}, "absent.toml: cannot read known issues"),
    ([], {"CTS_LAUNCHER": "no-such-launcher"}, "no-such-launcher"),
    ([], {"CTS_DEVICE_INDEX": "all"}, "use scripts/run-tests"),
    ([], {"PATH": "/nowhere"}, "need python3"),
    (["-L", "^quick$"], {"CTS_LEVEL": "full"}, "CTS_LEVEL is full"),
    (["-L", "rmw"], {"CTS_REQUIRE": "multigpu"}, "no selected test has the required tag"),
])
def test_a_refused_run_leaves_nothing_green(miniature, arguments, variables, cause):
    miniature.ctest()
    before, results = miniature.results(), miniature.build / "results"
    (results / "report.html").write_text("Gate green")
    ctest = shutil.which("ctest", path=miniature.environment["PATH"])
    run = miniature.run(ctest, "--test-dir", miniature.build, *arguments, **variables)
    assert run.returncode != 0
    assert cause in run.stdout
    assert "Start " not in run.stdout
    assert [load(path)["gate"] for path in (results, results / "records")] == ["red", "red"]
    assert not any("green" in path.read_text() for path in results.glob("[jrs]*.*"))
    assert json.loads((results / "previous-results.json").read_text()) == before


def test_known_issues_are_found_from_where_ctest_was_started(miniature, known_issue):
    run = miniature.run("sh", "-c", 'cd "$0" && exec ctest --test-dir "$1"', known_issue.parent,
                        miniature.build, CTS_KNOWN_ISSUES=known_issue.name, MISHAP="wrong")
    assert "gate: green, with known issues" in run.stdout


def test_a_required_tag_needs_a_case_that_ran_in_some_part(miniature, tmp_path):
    for peer, gate in (("works", "green"), ("function-absent", "red")):
        paths = [tmp_path / f"{peer} {index}" for index in (1, 2)]
        for index, path in enumerate(paths, 1):
            part = miniature.ctest("-I", f"{index},,2", CTS_REQUIRE="multigpu", PEER=peer,
                                   CTS_RESULTS_DIR=str(path))
            assert part.returncode == 0, part.stdout
        assert load(*paths)["gate"] == gate
    assert load(*paths)["problems"] == ["no case ran with the required tag [multigpu]"]


def test_a_killed_ctest_that_nobody_waits_for_gives_up_the_directory(miniature):
    with subprocess.Popen(["ctest", "--test-dir", miniature.build], stdout=subprocess.PIPE,
                          env={**miniature.environment, "KILL_RUN_IN": "Unit_min"}) as killed:
        killed.stdout.read()
        assert miniature.ctest("-F").returncode == 0


def test_two_runs_at_once_share_a_tree_and_not_a_directory(miniature, mock_tool, tmp_path):
    """The first fails in a way that only its ctest log shows, and waits while the others run."""
    waiting, go = tmp_path / "waiting", tmp_path / "go"
    launcher = mock_tool("slow", f"""case "$*" in
        *Unit_min) "$@"; exit 9;;
        *Unit_peer) touch '{waiting}'; until [ -e '{go}' ]; do sleep 0.05; done;;
        esac; exec "$@" """)
    with subprocess.Popen(["ctest", "--test-dir", miniature.build], stdout=subprocess.DEVNULL,
                          env={**miniature.environment, "CTS_LAUNCHER": str(launcher)}) as first:
        try:
            wait_for(waiting.exists)
            refused = [miniature.ctest(), miniature.run_tests()]
            apart = miniature.ctest(CTS_RESULTS_DIR=str(tmp_path / "apart"))
        finally:
            go.touch()
    assert all(run.returncode and "another run is using" in run.stdout for run in refused)
    assert (apart.returncode, load(tmp_path / "apart")["gate"]) == (0, "green")
    assert first.returncode != 0
    assert failures(miniature.results()) == [("Unit_min", "no-verdict")]
    assert miniature.results()["complete"]
