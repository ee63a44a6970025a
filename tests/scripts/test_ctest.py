"""Plain CMake and ctest, without scripts/conform."""

import json
import shutil
import tarfile
from xml.etree import ElementTree

import pytest

from cts.presentation.causes import find_causes
from cts.presentation.drafts import entry_for

ADD_TYPES = {"Unit_add - int", "Unit_add - unsigned long", "Unit_add - float"}


def test_there_is_one_entry_for_each_visible_name_with_its_tags_as_labels(miniature):
    listing = json.loads(miniature.ctest("--show-only=json-v1").stdout)
    labels = {test["name"]: next(item["value"] for item in test["properties"]
                                 if item["name"] == "LABELS") for test in listing["tests"]}
    assert set(labels) == {"Unit_add", "Unit_add_system", "Unit_min", "Unit_peer"}
    assert labels["Unit_add"] == ["atomicAdd", "atomics", "comprehensive", "full", "quick", "rmw",
                                  "standard"]


@pytest.mark.parametrize("arguments, level, iterations", [
    ([], "standard", 1),
    (["-L", "^quick$"], "quick", 1),
    (["--label-regex", "standard"], "standard", 1),
    (["-L", "^comprehensive$"], "standard", 4),
    (["-L", "^full$"], "full", 10),
])
def test_a_label_chooses_the_level_and_each_test_runs_once(miniature, arguments, level, iterations):
    assert "out of 4\n" in miniature.ctest(*arguments).stdout
    results = miniature.results()
    assert (results["gate"], results["level"], results["iterations"], len(results["cases"])) == (
        "green", level, iterations, 6)


def test_only_a_run_that_leaves_out_tests_is_called_filtered(miniature):
    assert "Filtered run" not in miniature.ctest("-L", "^quick$").stdout
    filtered = miniature.ctest("-R", "min").stdout
    assert "Filtered run: only the tests selected by -R min\n" in filtered


def test_part_of_a_levels_name_still_means_a_tag(miniature):
    for arguments in (["-L", "ul"], ["-LE", "Add|Min|and"]):
        assert miniature.ctest("-N", *arguments).stdout.endswith("Total Tests: 1\n")
        miniature.ctest(*arguments)
        assert miniature.tests_run() == {"Unit_peer"}


def test_therocks_shards_merge_in_the_installed_tree(miniature, tmp_path):
    tree = tmp_path / "tree"
    miniature.run("cmake", "--install", miniature.build, "--prefix", tree)
    assert "comprehensive" in miniature.run("ctest", "--print-labels", "--test-dir", tree).stdout
    for index in (1, 2):
        run = miniature.run("ctest", "-L", "^quick$", "-LE", "ex_gpu", "--output-on-failure",
                            "--parallel", "1", "--timeout", "7200", "--test-dir", tree, "-V",
                            "--tests-information", f"{index},,2")
        assert run.returncode == 0, run.stdout
        (tree / "results").rename(tmp_path / f"shard {index}")
    scripts = tree / "share/hip-atomics-cts/scripts"
    merged = miniature.run(scripts / "merge", *tmp_path.glob("shard *"), "-o", tmp_path / "whole")
    whole = miniature.run(scripts / "run-tests", "--level", "quick")
    for run in (merged, whole):
        assert (run.returncode, "level quick" in run.stdout, "6 cases" in run.stdout) == (
            0, True, True), run.stdout


def test_an_entry_runs_all_its_types_in_one_process_and_no_longer_name(miniature):
    assert miniature.ctest("-R", "^Unit_add$").returncode == 0
    assert miniature.tests_run() == ADD_TYPES
    assert len(list((miniature.build / "results/records").glob("*.jsonl"))) == 1


def test_a_run_prints_the_summary_and_listing_keeps_its_results(miniature):
    run = miniature.ctest()
    assert run.returncode == 0
    assert "gate: green, on hipsim, simulating gfx90a" in run.stdout
    before = miniature.results()
    assert ElementTree.parse(miniature.build / "results/junit.xml").getroot().get("tests") == "4"
    assert before["counts"] == {"pass": 5, "fail": 0, "skip": 1, "known": 0, "fixed": 0, "error": 0}
    for listing in ("-N", "--print-labels"):
        assert miniature.ctest(listing).returncode == 0
    assert miniature.results() == before


def test_a_run_of_other_tests_keeps_the_results(miniature, tmp_path):
    miniature.run("cmake", "--install", miniature.build, "--prefix", tmp_path)
    with (tmp_path / "CTestTestfile.cmake").open("a") as entries:
        entries.write("add_test(self-test printenv CTS_RECORD_DIR)\n")
    assert "1 tests failed out of 5" in miniature.run("ctest", "--test-dir", tmp_path).stdout
    before = (tmp_path / "results/results.json").stat().st_mtime_ns
    for arguments in (["-R", "self-test"], ["--rerun-failed"]):
        run = miniature.run("ctest", "--test-dir", tmp_path, *arguments)
        assert "1 tests failed out of 1" in run.stdout
    assert (tmp_path / "results/results.json").stat().st_mtime_ns == before


@pytest.mark.parametrize("pattern, cause", [("nothing", "No test matches"),
                                            ("peer", "every case was skipped")])
def test_a_run_that_checks_nothing_is_red(miniature, pattern, cause):
    run = miniature.ctest("-R", pattern)
    assert run.returncode != 0
    assert cause in run.stdout
    assert miniature.results()["gate"] == "red"


def test_a_killed_test_costs_only_itself(miniature):
    assert miniature.ctest(MISHAP="killed").returncode != 0
    results = miniature.results()
    assert (results["counts"]["pass"], results["counts"]["error"]) == (4, 1)
    assert not results["complete"]


@pytest.mark.parametrize("instead", ["false", "true"])
def test_a_test_that_leaves_no_record_is_a_failure(miniature, mock_tool, instead):
    launcher = mock_tool("launcher", f'case "$*" in *--list-gpus) exec "$@";; esac; {instead}')
    run = miniature.ctest(CTS_LAUNCHER=str(launcher))
    assert run.returncode != 0
    assert "known-issue" not in run.stdout
    assert [case["kind"] for case in miniature.results()["cases"]] == ["no-verdict"] * 4


def test_known_issues_are_skipped_in_junit(miniature, known_issue, tmp_path):
    junit = tmp_path / "junit.xml"
    run = miniature.ctest("--output-junit", junit, MISHAP="wrong",
                          CTS_KNOWN_ISSUES=str(known_issue))
    assert run.returncode == 0
    case = ElementTree.parse(junit).find("testcase[@name='Unit_min']")
    assert case.find("skipped") is not None
    assert "min-is-wrong" in case.findtext("system-out")


def test_an_entry_with_passes_and_a_known_case_ran(miniature, waiver):
    run = miniature.ctest("-R", "add", MISHAP="wrong", MISHAP_IN="Unit_add - float",
                          CTS_KNOWN_ISSUES=waiver("Unit_add - float", "wrong-return"))
    assert (run.returncode, miniature.results()["counts"]["known"]) == (0, 1)
    assert "did not run" not in run.stdout


def test_a_failures_known_issue_entry_waives_it_once_it_is_completed(miniature, tmp_path):
    miniature.ctest(MISHAP="wrong")
    cases = miniature.results()["cases"]
    [cause] = find_causes([case for case in cases if case["verdict"] == "fail"], cases)
    for draft in (entry_for(cause.cases[:1]), entry_for(cause.cases)):
        (tmp_path / "site.toml").write_text("version = 1\n" + draft.replace('= ""', '= "why"'))
        run = miniature.ctest(MISHAP="wrong", CTS_KNOWN_ISSUES=str(tmp_path / "site.toml"))
        assert "gate: green, with known issues" in run.stdout


def test_the_architecture_is_chosen_when_ctest_runs(miniature):
    assert miniature.ctest(CTS_ARCH="gfx1030").returncode == 0
    assert [device["target"] for device in miniature.results()["devices"]] == ["gfx1030"]


def test_a_variant_recompiles_only_kernels_and_shows_in_the_results(miniature):
    assert miniature.run("cmake", "--preset", "sim-optimizer-dpp").returncode == 0
    build = miniature.run("cmake", "--build", "--preset", "sim-optimizer-dpp")
    compiled = {line.rpartition("/")[2] for line in build.stdout.splitlines() if "Building" in line}
    assert compiled == {"kernel.hip.o", "toolchainRelease.cpp.o"}
    assert miniature.run("ctest", "--preset", "sim-optimizer-dpp").returncode == 0
    assert "-amdgpu-atomic-optimiz" in miniature.results()["toolchain"]["flags"]


def test_the_package_works_elsewhere_with_the_source_and_build_trees_gone(miniature, tmp_path):
    assert miniature.run("cmake", "--build", "build", "--target", "package").returncode == 0
    with tarfile.open(next(miniature.build.glob("hip-atomics-cts-*-sim.tar.gz"))) as package:
        package.extractall(tmp_path / "unpacked")
    tree = tmp_path / "moved tree"
    shutil.move(next((tmp_path / "unpacked").iterdir()), tree)

    hidden = miniature.source.rename(miniature.source.with_name("hidden"))
    miniature.source.mkdir()
    try:
        run = miniature.run("ctest", "--test-dir", tree, "-L", "rmw")
        scripts, results = tree / "share/hip-atomics-cts/scripts", tree / "results"
        summary = miniature.run(scripts / "summarize", results)
        others = [miniature.run(scripts / "merge", results, "-o", tmp_path / "merged run"),
                  miniature.run(scripts / "compare", results, tmp_path / "merged run"),
                  miniature.run(scripts / "report", results)]
    finally:
        hidden.replace(miniature.source)
    assert run.returncode == 0, run.stdout
    assert "4 cases: 4 pass" in summary.stdout
    assert [other.returncode for other in others] == [0, 0, 0]
    assert "Gate green" in (results / "report.html").read_text()
    assert (tree / "share/hip-atomics-cts/known-issues.toml").exists()
