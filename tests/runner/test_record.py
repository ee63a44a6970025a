"""The JSON Lines record, which docs/results.md describes."""

import re
import resource
import socket

import pytest
from runner import GREEN, RED


def test_it_names_its_version_the_toolchain_and_the_device(fake):
    run = fake.suite("fails", "--seed", str(2**64 - 1), "--level", "quick",
                     "--device-index", "3", FAKE_DEVICE="simulated")
    start, device, *_, end = run.lines
    assert re.search(r"^\d+\.\d+\.\d+$", start.pop("suite_version"))
    assert re.search(r"^2\d{3}-\d\d-\d\dT\d\d:\d\d:\d\dZ$", start.pop("date"))
    assert start == {
        "type": "start", "format": "hip-atomics-cts-record", "version": 3, "level": "quick",
        "seed": str(2**64 - 1), "iterations": 1, "host": socket.gethostname(),
        "known_issue_files": [],
        "manifest": {"selection": ["fails"], "filters": ["fails"], "topics": []},
        "toolchain": {"compiler_vendor": "amd-clang", "compiler_version": "19.1.2",
                      "compiler_path": "", "flags": "-O3 -mcumode", "hip_version": "6.3.42",
                      "architectures": ["gfx90a", "gfx942"]}}
    assert device == {
        "type": "device", "name": "Fake GPU", "target": "gfx942:sramecc+:xnack-", "index": 3,
        "host": socket.gethostname(), "pci_address": "0000:c1:00.0", "uuid": "GPU-0123",
        "simulated": True, "runtime": "rocm", "runtime_version": "1.2", "driver_version": "3.4"}
    assert end == {"type": "end", "exit_code": RED}


def test_a_replay_of_one_case_does_not_look_like_a_whole_run(fake):
    name = fake.suite("fails").failure["case"]
    start = fake.suite("fails", "--case", name, "--known-issues", "none").lines[0]
    assert (start["filters"], start["known_issue_files"]) == (["fails", "--case", name], ["none"])


def test_it_names_the_folder_for_reproducers(fake, tmp_path):
    start = fake.suite("fails", "--reproducer", str(tmp_path / "bugs")).lines[0]
    assert start["reproducers"] == [str(tmp_path / "bugs")]


def test_a_case_has_its_fields(fake):
    case = fake.suite("fails").failure
    assert set(case) == {"test", "case", "verdict", "kind", "message", "seconds",
                         "operations", "seed", "replay", "parameters", "draft"}
    assert (case["test"], case["message"]) == ("fails", "lane 3 returned the new value")


def test_parameters_and_codes_need_no_parsing(fake):
    case = fake.suite("has parameters").cases[-1]
    assert [case[key] for key in ("case", "function", "operation", "parameters", "rules")] == [
        "type=float weak", "atomicMin", "min", {"type": "float", "weak": "yes"}, ["order", "scope"]]
    assert (case["explanation"], case["draft"]["explanations"]) == (
        "returns-new-value", ["returns-new-value"])
    assert [case.get("reason") for case in fake.suite("passes,skips").cases] == [
        None, "unspecified", "no-peer"]


def test_a_known_issue_is_given_once_with_its_evidence(fake):
    run = fake.suite("has parameters", *fake.issue(tests=["has *"], kinds=["wrong-ir"]))
    assert [line for line in run.lines if line["type"] == "known_issue"] == [
        {"type": "known_issue", "id": "site-1", "summary": "returns the new value",
         "evidence": "the ISA"}]


def test_any_bytes_make_valid_json(fake):
    case = fake.suite("odd*").failure
    assert case["test"] == 'odd, [name] "of" a test\'s \\ ~own'
    assert case["message"] == "<&\x01\t" + "\ufffd" * 4 + " é"


def test_processes_that_share_a_directory_each_get_a_file(fake):
    for _ in range(2):
        fake.suite("passes", "--record-dir", "new/records")
    assert len(list(fake.scratch.glob("new/records/*.jsonl"))) == 2


@pytest.mark.parametrize("test", ["is killed", "is terminated"])
def test_a_killed_process_leaves_its_verdicts_and_names_the_running_case(fake, test):
    run = fake.suite(test)
    assert run.code < 0
    assert run.verdicts == [("before", "pass"), ("fatal", "error")]
    assert run.lines[-1]["type"] == "running"


def test_it_says_which_tests_ran_to_their_end(fake):
    run = fake.suite("passes,fails,exits,is killed")
    assert [line["test"] for line in run.lines if line["type"] == "test"] == ["passes", "fails"]


def test_a_whole_runs_worth_of_cases_is_cheap(fake):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    run = fake.suite("has many cases")
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    assert (run.code, len(run.cases)) == (GREEN, 100_000)
    # Far above what an unoptimized build takes, and far below anything quadratic.
    assert after.ru_utime - before.ru_utime < 20
