"""scripts/summarize on stored results: reading them anywhere, and judging them again."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from samples import START, case, write_record

from cts.presentation import compare, report
from cts.results import results_file, runs, summarize
from cts.tools import SCRIPTS_DIR

STORED = Path(__file__).parent / "stored"


@pytest.fixture
def summarized(miniature):
    def run(*arguments):
        return miniature.run(miniature.source / "scripts/summarize", *arguments)
    return run


def test_a_new_waiver_needs_no_rerun(miniature, summarized, waiver, tmp_path):
    stored = miniature.build / "results"
    miniature.run_tests(MISHAP="wrong")
    assert summarized(stored, "--known-issues", waiver("Unit_min", "stray-write")).returncode == 1
    issue = waiver("Unit_min", "wrong-return", 'owner = "ada"\nexpires = 2999-01-31\n')
    assert summarized(stored, "--known-issues", issue, "-o", tmp_path / "again").returncode == 0
    assert miniature.results()["gate"] == "red"
    again = runs.load([tmp_path / "again"])
    assert miniature.run_tests("--known-issues", issue, MISHAP="wrong").returncode == 0
    rerun = miniature.results()
    for key in ("gate", "counts", "known_issues", "known_issue_files"):
        assert again[key] == rerun[key], key
    assert again["known_issues"]["min-is-wrong"]["owner"] == "ada"


def test_a_sites_entry_does_not_take_the_name_of_the_bug_that_it_waives(
        summarized, waiver, tmp_path):
    write_record(tmp_path / "run", case("pass"),
                 case("fail", "Unit_min", kind="wrong-return", bug="of-the-project"))
    run = summarized(tmp_path / "run", "--known-issues", waiver("Unit_min", "wrong-return"))
    assert "1  min-is-wrong: It returns the new value" in run.stdout


def test_a_stored_waiver_stands_until_it_is_withdrawn_replaced_or_expired(
        miniature, summarized, waiver, tmp_path):
    stored, empty = miniature.build / "results/results.json", tmp_path / "empty.toml"
    empty.write_text("version = 2\n")
    issue = waiver("Unit_min", "wrong-return", "expires = 2999-01-31")
    miniature.run_tests("--known-issues", issue, MISHAP="wrong")
    assert summarized(stored, "--known-issues", empty).returncode == 0
    assert summarized(stored, "--known-issues", "none").returncode == 1
    assert summarized(stored, "--known-issues", waiver("Unit_min", "hang")).returncode == 1
    stored.write_text(stored.read_text().replace("2999-", "1999-"))
    assert summarized(stored, "--known-issues", empty).returncode == 1


def test_a_waiver_does_not_make_up_for_tests_that_did_not_run(miniature, summarized, waiver):
    miniature.ctest("--stop-on-failure", MISHAP="wrong")
    run = summarized(miniature.build / "results",
                     "--known-issues", waiver("Unit_min", "wrong-return"))
    assert (run.returncode, "0 fail, 0 skip, 1 known" in run.stdout) == (1, True)


def test_released_results_are_judged_by_the_released_known_issues(summarized):
    run = summarized(STORED / "unwaived-v1.json", "--known-issues", STORED / "known-issues-v1.toml")
    assert (run.returncode, "0 fail" in run.stdout, "4 known" in run.stdout) == (0, True, True)


@pytest.mark.parametrize("arguments, cause", [
    (["--known-issues", "absent.toml"], "absent.toml: cannot read known issues"),
    (["--known-issues", "none", "--tree", "docs"], "needs the suite's executable"),
])
def test_judging_again_names_what_it_lacks(summarized, arguments, cause):
    run = summarized(STORED / "unwaived-v1.json", *arguments)
    assert (run.returncode, cause in run.stdout) == (2, True)


def test_a_released_record_opens_compares_and_reports(tmp_path):
    shutil.copy(STORED / "record-v1.jsonl", tmp_path)
    assert summarize.main([str(tmp_path)]) == 0
    assert runs.load([tmp_path / "results.json"])["counts"]["known"] == 2
    assert compare.main([str(tmp_path), str(tmp_path / "results.json")]) == 0
    assert report.main([str(tmp_path)]) == 0


@pytest.mark.parametrize("left", ["running", "results.json"])
def test_the_records_of_a_released_run_are_no_greener_than_the_run(tmp_path, left):
    write_record(tmp_path / "records", case("pass"), start={**START, "version": 1})
    (tmp_path / "junit.xml").touch()
    shutil.copy(STORED / "unwaived-v1.json", tmp_path / left)
    assert runs.load([tmp_path / "records"])["gate"] == "red"


def test_records_need_not_be_writable(tmp_path, monkeypatch):
    def refuse(*_):  # root could write in a read-only directory
        raise PermissionError(13, "Permission denied")
    write_record(tmp_path, case("pass"))
    monkeypatch.setattr(results_file, "write_results", refuse)
    assert summarize.main([str(tmp_path)]) == 0


def run_script(name, *arguments, **variables):
    return subprocess.run([SCRIPTS_DIR / name, *arguments], env=variables, text=True,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT)


def test_reading_needs_no_home():
    assert run_script("summarize", STORED / "oldest-rocm-v1.json", PATH=os.defpath).returncode == 0


@pytest.mark.parametrize("name", ["summarize", "merge", "compare", "report", "run-tests"])
def test_reading_never_installs_python(mock_tool, tmp_path, name):
    for tool in ("bash", "dirname"):
        (tmp_path / tool).symlink_to(shutil.which(tool))
    for tool in ("apt-get", "dpkg-query", "sudo"):
        mock_tool(tool, f": > {tmp_path}/installed")
    run = run_script(name, STORED / "oldest-rocm-v1.json", PATH=str(tmp_path),
                     CTS_RESULTS_DIR=str(tmp_path))
    assert (run.returncode, "needs Python" in run.stdout) == (2, True)
    assert not (tmp_path / "installed").exists()


@pytest.mark.parametrize("name, option, place", [
    ("conform", "--build-dir", "."), ("run-tests", "--results-dir", "results"),
    ("merge", "-o", "results")])
def test_without_python_the_last_results_do_not_stand(tmp_path, name, option, place):
    for tool in ("bash", "dirname", "mv", "rm"):
        (tmp_path / tool).symlink_to(shutil.which(tool))
    last = tmp_path / "results"
    last.mkdir()
    shutil.copy(STORED / "oldest-rocm-v1.json", last / "results.json")
    (last / "report.html").write_text("green")
    assert run_script(name, option, tmp_path / place, PATH=str(tmp_path)).returncode == 2
    assert [path.name for path in last.iterdir()] == ["previous-results.json"]


def test_running_out_of_memory_is_not_a_red_gate(tmp_path):
    (tmp_path / "results.json").write_text(json.dumps([[]] * 5_000_000))
    run = subprocess.run(["bash", "-c", 'ulimit -v 150000; exec "$@"', "-",
                          SCRIPTS_DIR / "summarize", tmp_path], capture_output=True, text=True)
    assert (run.returncode, run.stderr) == (2, "summarize: out of memory\n")
