"""Files of release 0.2.0. Those in stored/ are real."""

import json
import re
import shutil

import pytest
from samples import START, STORED, case, write_record

from cts.presentation import compare, report
from cts.results import results_file, runs, summarize
from cts.results.manifest import Manifest

RUN = STORED / "run-v2"


@pytest.mark.parametrize("name", ["results.json", "records"])
def test_a_stored_run_opens_whole_compares_and_reports(tmp_path, name):
    path = shutil.copytree(RUN, tmp_path / "run") / name
    opened = runs.load([path])
    assert (opened["gate"], opened["devices"][0]["memory"]) == ("green", "weak")
    assert [opened["counts"][verdict] for verdict in ("pass", "skip", "known")] == [2, 4, 14]
    stored = json.loads((RUN / "results.json").read_text())["cases"]
    assert opened["cases"] == [
        {**each, "verdict": "skip"} if each.get("reason") == "not-gated-wrong" else each
        for each in stored]
    assert summarize.main([str(path)]) == 0
    assert report.main([str(path), "-o", str(tmp_path / "report.html")]) == 0
    results_file.write_results(opened, tmp_path / "today.json")
    assert compare.main([str(path), str(tmp_path / "today.json")]) == 0


def test_sequential_memory_shows_in_its_replays():
    assert runs.load([STORED / "unwaived-v2.json"])["devices"][0]["memory"] == "sequential"


def test_its_failures_are_judged_by_its_known_issues(miniature):
    run = miniature.run(miniature.source / "scripts/summarize", STORED / "unwaived-v2.json",
                        "--known-issues", STORED / "known-issues-v2.toml")
    assert "0 fail, 0 skip, 2 known" in run.stdout
    assert (run.returncode, re.findall("Problem: (.*)", run.stdout)) == (1, ["no case passed"])


def test_its_provisional_crash_stands_until_the_case_has_run(tmp_path):
    Manifest(["Unit_a - int"]).write(tmp_path)
    write_record(tmp_path, case("fail", kind="crash", provisional=True), exit_code=None)
    assert runs.load([tmp_path])["counts"]["fail"] == 1
    write_record(tmp_path, case("pass"), {"type": "test", "test": "Unit_a - int"}, start=START)
    assert runs.load([tmp_path])["gate"] == "green"
