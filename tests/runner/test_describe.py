"""--describe, which must neither open a device nor run a case."""

import re

import pytest
from runner import BAD_INPUT, GREEN


def test_it_gives_purpose_source_axes_and_cases(fake):
    run = fake.suite("--describe", "has parameters", FAKE_DEVICE="forbidden")
    assert (run.code, run.lines) == (GREEN, [])
    assert re.search(r"^has parameters\n  source +\S*fake_suite.cpp:\d+\n", run.stdout)
    for text in ("Ends in every way", "type: int, float\n", "weak: yes\n",
                 "4 at level standard\n", "\n    type=float weak\n"):
        assert text in run.stdout


def test_no_case_runs(fake):
    run = fake.suite("--describe", "aborts")
    assert run.code == GREEN
    assert "    fatal\n" in run.stdout


def test_a_case_leads_to_its_test(fake):
    run = fake.suite("--describe", "passes,fails", "--case", "mask=all")
    assert [line for line in run.stdout.splitlines() if line[:1].strip()] == ["fails"]


@pytest.mark.parametrize("arguments", [["nothing"], ["passes", "--case", "nothing"]])
def test_a_filter_or_case_that_nothing_has_is_refused(fake, arguments):
    run = fake.suite("--describe", *arguments)
    assert run.code == BAD_INPUT
    assert "nothing" in run.stderr
