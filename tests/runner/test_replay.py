"""Seeds, iterations, and the command that runs one case again."""

import shlex

import pytest
from runner import GREEN, RED, SUITE


def seeds(run, case="a"):
    """Those that the test "shows seeds" was given."""
    return [line.partition("=")[2] for line in run.stdout.splitlines()
            if line.startswith(f"seed of {case}=")]


def test_a_cases_seed_depends_on_the_runs_seed_and_its_name_alone(fake):
    alone = fake.suite("shows seeds")
    assert seeds(alone) == [alone.cases[0]["seed"]]
    assert seeds(alone) != seeds(alone, "b")
    assert seeds(fake.suite("passes,shows seeds", "--level", "quick")) == seeds(alone)
    assert seeds(fake.suite("shows seeds", "--case", "b"), "b") == seeds(alone, "b")
    other = seeds(fake.suite("shows seeds", "--seed", "2"))
    assert other != seeds(alone)
    assert seeds(fake.suite("shows seeds", "--rng-seed", "2")) == other


@pytest.mark.parametrize("arguments, variables, count", [
    ([], {}, 1),
    (["-I", "3"], {}, 3),
    (["--level", "full"], {}, 10),
    ([], {"CTS_LEVEL": "full"}, 10),
    (["-I", "1", "--level", "full"], {}, 1),
    (["--level", "full"], {"CTS_ITERATIONS": "2"}, 2),
    (["--iterations", "4"], {"CTS_ITERATIONS": "2"}, 4),
])
def test_full_has_ten_seeds_unless_told_otherwise(fake, arguments, variables, count):
    run = fake.suite("shows seeds", *arguments, **variables)
    assert len(set(seeds(run))) == count
    assert run.lines[0]["iterations"] == count
    assert [case["operations"] for case in run.cases] == [count, count]


@pytest.mark.parametrize("test", ["fails", "odd*"])
def test_it_runs_exactly_the_case_that_failed(fake, test):
    first = fake.suite(f"passes,{test}", "--seed", "7")
    assert first.failure["replay"] in first.stdout
    again = fake.shell(first.failure["replay"])
    assert (again.code, len(again.cases)) == (RED, 1)
    for field in ("test", "case", "seed", "message", "replay"):
        assert again.failure[field] == first.failure[field]


def test_it_starts_at_the_iteration_that_failed(fake):
    failure = fake.suite("fails the third time", "--level", "full").failure
    assert failure["message"] == failure["seed"]
    [again] = fake.shell(failure["replay"]).cases
    assert (again["seed"], again["operations"]) == (failure["seed"], 1)


def test_it_keeps_settings_that_came_from_the_environment(fake):
    first = fake.suite("has a built-in issue", CTS_KNOWN_ISSUES="none", CTS_LEVEL="quick",
                       CTS_DEVICE_INDEX="2")
    again = fake.shell(first.failure["replay"])
    assert (again.code, again.lines[0]["level"], again.lines[1]["index"]) == (RED, "quick", 2)


def test_a_known_failure_is_shown_in_full(fake):
    again = fake.shell(fake.suite("fails", *fake.issue()).cases[1]["replay"])
    assert again.code == GREEN
    assert "lane 3 returned the new value" in again.stdout


def test_it_starts_the_simulator_as_it_was(fake):
    run = fake.suite("fails", FAKE_DEVICE="simulated", HIPSIM_SEED="5", HIPSIM_DEVICES="2",
                     HIPSIM_RUNTIME="rocm", HIPSIM_MEMORY="weak")
    launcher, *words = shlex.split(run.failure["replay"])
    assert launcher.endswith("hipsim")
    assert words[:11] == (
        "--arch gfx942 --runtime rocm --memory weak --devices 2 --seed 5 --".split())
    assert words[11].rpartition("/")[2] == SUITE.rpartition("/")[2]
