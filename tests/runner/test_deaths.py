"""A hang or a crash fails its test by name, with a command that replays it."""

import subprocess
from xml.etree import ElementTree

import pytest
from runner import ERROR, RED, SKIPPED

from cts.results import runs

DEATHS = (
    ("hangs", "hang", "deadline of 0.5 s"),
    ("aborts", "crash", "signal 6"),
    ("aborts on another thread", "crash", "signal 6"),
    ("overflows the stack", "crash", "signal 11"),
    ("spoils the runtime", "hip-error", "illegal memory access"),
    ("exits", "crash", "exit() was called"),
)


@pytest.mark.parametrize("test, kind, message", DEATHS)
def test_each_death_is_reported_and_replays(fake, test, kind, message):
    run = fake.suite(test, *(["--deadline", "0.5"] if kind == "hang" else []))
    assert (run.code, run.verdicts) == (RED, [("before", "pass"), ("fatal", "fail")])
    assert run.lines[-1] == {"type": "end", "exit_code": RED, "cut_short": True}
    for text in (f"FAILED {test}\n", f"{kind}: ", message, run.failure["replay"]):
        assert text in run.stdout
    again = fake.shell(run.failure["replay"])
    assert (again.verdicts, again.failure["kind"]) == ([("fatal", "fail")], kind)


def test_a_crash_outside_any_case_fails_the_test(fake):
    run = fake.suite("aborts before its cases")
    assert (run.code, run.failure["test"], run.failure["case"]) == (
        RED, "aborts before its cases", "*")
    assert fake.shell(run.failure["replay"]).verdicts == [("*", "fail")]


def test_junit_is_complete_after_a_hang(fake):
    run = fake.suite("passes,hangs", "--deadline", "0.5", "--reporter", "junit")
    report = ElementTree.fromstring(run.stdout)
    assert "--case fatal" in report.findtext(".//testcase[@name='hangs']/failure")


def test_a_known_crash_does_not_vouch_for_the_cases_after_it(fake):
    entry = fake.issue(tests=["aborts"], kinds=["crash"])
    run = fake.suite("aborts", *entry)
    assert (run.code, run.verdicts) == (
        SKIPPED, [("before", "pass"), ("fatal", "known")])
    assert runs.load([run.record_dir])["complete"] is False
    assert fake.suite("fails,aborts", *entry).code == RED


def test_a_limit_of_hipsim_is_an_error_that_nothing_waives(fake, tmp_path):
    library = tmp_path / "libfake.so"
    subprocess.run(["cc", "-shared", "-fPIC", "-x", "c", "-", "-o", library], check=True, text=True,
                   input='const char* hipsim_limit_reached() { return "unknown instruction"; }')
    loaded = {"LD_PRELOAD": str(library), "ASAN_OPTIONS": "verify_asan_link_order=0"}
    run = fake.suite("aborts", *fake.issue(tests=["aborts"], kinds=["crash"]), **loaded)
    assert (run.code, run.verdicts) == (ERROR, [("before", "pass"), ("fatal", "error")])
    assert "unknown instruction" in run.stdout and "[[issue]]" not in run.stdout
    assert fake.suite("aborts", "--bisect", **loaded).code == 125
