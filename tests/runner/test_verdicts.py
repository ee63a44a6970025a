"""What a run's cases make of its verdicts, its console and its exit code."""

from xml.etree import ElementTree

import pytest
from runner import BAD_INPUT, ERROR, GREEN, RED, SKIPPED


def test_pass_is_green_and_shows_its_note(fake):
    run = fake.suite("passes")
    assert (run.code, run.verdicts) == (GREEN, [("first", "pass"), ("second", "pass")])
    assert "saw something unspecified" in run.stdout
    assert "2 pass, 0 fail, 0 skip, 0 known, 0 fixed; 15 operations" in run.stdout


def test_fail_is_red_and_the_rest_still_runs(fake):
    run = fake.suite("fails,passes")
    assert run.code == RED
    assert len(run.cases) == 5
    assert "FAILED fails\n  case: mask=all\n  wrong-return: lane 3" in run.stdout
    assert run.last_line.startswith("gate: red")


def test_skip_beside_a_pass_is_green_and_gives_its_reason(fake):
    run = fake.suite("skips in part")
    assert (run.code, run.verdicts) == (GREEN, [("plain", "pass"), ("managed", "skip")])
    assert "no managed memory" in run.stdout


def test_only_skips_is_not_green(fake):
    run = fake.suite("skips")
    assert run.code == SKIPPED
    assert "red, every case was skipped" in run.last_line


@pytest.mark.parametrize("tests, tags, code, red", [
    ("skips in part", "managed", RED, ["managed"]),
    ("skips in part,passes", "fine:[managed]", RED, ["managed"]),
    ("skips in part,passes", "fine", GREEN, []),
    ("skips,has a peer", "multigpu", RED, ["peer"]),
    ("lacks a function,has a peer", "multigpu", GREEN, []),
    ("lacks a function,has a peer", "fine", RED, ["host"]),
    ("lacks a function,passes", "multigpu", RED, []),
    ("passes", "multigpu", BAD_INPUT, []),
])
def test_require_asks_for_a_tags_means_and_for_a_case_that_ran(fake, tests, tags, code, red):
    run = fake.suite(tests, CTS_REQUIRE=tags)
    required = [case for case in run.cases if case.get("red")]
    assert (run.code, [case["case"] for case in required]) == (code, red)
    assert all(fake.shell(case["replay"]).code == RED for case in required)


@pytest.mark.parametrize("test", ["has no case", "repeats a name"])
def test_a_test_that_checks_nothing_is_red(fake, test):
    run = fake.suite(test)
    assert (run.code, run.failure["kind"]) == (RED, "nothing-ran")


def test_an_empty_shard_is_red(fake):
    run = fake.suite("passes", "--shard-count", "2", "--shard-index", "1")
    assert (run.code, run.cases, "red" in run.last_line) == (RED, [], True)


def test_an_exception_fails_its_case_alone(fake):
    run = fake.suite("throws")
    assert [case.get("kind") for case in run.cases] == ["hip-error", "crash", None]
    assert run.code == RED


def test_trouble_with_the_machine_is_an_error_and_the_rest_still_runs(fake):
    run = fake.suite("meets trouble", *fake.issue(tests=["*"], kinds=["crash"]))
    assert (run.code, run.verdicts) == (
        ERROR, [("killed", "error"), ("memory", "error"), ("after", "pass")])
    assert "ERROR meets trouble\n  case: killed\n  error: the compiler was killed" in run.stdout
    assert run.last_line.startswith("gate: error")
    assert fake.suite("meets trouble,fails").code == RED


def test_a_waived_failure_does_not_hide_that_of_a_later_seed(fake):
    test = "fails in another way each time"
    entry = fake.issue(tests=[test])
    codes = [fake.suite(f"passes,{test}", "-I", seeds, *entry).code for seeds in "23"]
    assert codes == [GREEN, RED]


def test_a_topic_that_skipped_is_named_and_is_red_if_it_was_asked_for(fake):
    run = fake.suite("passes,has no compiler")
    assert (run.code, "green, without [generated]" in run.last_line) == (GREEN, True)
    assert fake.suite("passes,[generated]").code == RED


def test_many_failures_do_not_flood_the_console(fake):
    run = fake.suite("fails often")
    assert len(run.cases) == 5000
    assert len(run.stdout.splitlines()) < 60


@pytest.mark.parametrize("kind, name", [
    ("gpu", "Fake GPU, gfx942"),
    ("simulated", "simulated gfx942:sramecc+:xnack- with AMD's runtime"),
    ("none", "no device"),
])
def test_first_and_last_line_name_the_device(fake, kind, name):
    run = fake.suite("passes", FAKE_DEVICE=kind)
    assert name in run.stdout.splitlines()[0]
    assert name in run.last_line


def test_junit_has_failures_skips_and_known_issues(fake):
    run = fake.suite("passes,fails,skips,has a built-in issue", "--reporter", "junit")
    tests = {test.get("name"): test for test in ElementTree.fromstring(run.stdout).iter(
        "testcase")}
    assert list(tests["passes"]) == []
    assert "replay: " in tests["fails"].findtext("failure")
    assert "needs two GPUs" in tests["skips"].findtext("skipped")
    assert "known issue built-in" in tests["has a built-in issue"].findtext("skipped")


def test_listing_opens_no_device_and_has_builtins_tags(fake):
    run = fake.suite("--list-tests", "[__hip_atomic_load]", FAKE_DEVICE="forbidden")
    assert (run.code, run.lines) == (GREEN, [])
    assert "passes" in run.stdout
    assert "[__hip_atomic_load]" in run.stdout
