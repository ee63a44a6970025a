"""Shards, and the GPUs that ctest hands out."""

import pytest
from runner import BAD_INPUT, GREEN, SKIPPED

from cts.results import runs

SELECTION = "passes,fails,fails in two ways,has a built-in issue,skips,has no case,counts outcomes"


def without_time(cases):
    return sorted(sorted({**case, "seconds": 0}.items()) for case in cases)


def test_shards_hold_every_case_once_with_the_same_seed_and_replay(fake):
    whole = fake.suite(SELECTION)
    shards = [fake.suite(SELECTION, "--shard", f"{index}/3") for index in (1, 2, 3)]
    assert without_time(case for run in shards for case in run.cases) == without_time(whole.cases)
    assert max(len(run.cases) for run in shards) < len(whole.cases)
    assert [run.lines[0]["shard"] for run in shards] == ["1/3", "2/3", "3/3"]


@pytest.mark.parametrize("split", [
    lambda index: ["--shard", f"{index + 1}/2"],
    lambda index: ["--shard-count", "2", "--shard-index", str(index)],
], ids=["the suite's", "Catch2's"])
def test_the_records_of_shards_know_what_the_whole_owes(fake, split):
    tests = "passes,skips,skips in part,counts outcomes,has a built-in issue"
    first, second = (fake.suite(tests, *split(index)).record_dir for index in (0, 1))
    other = fake.suite("passes,skips,skips in part,counts outcomes", *split(1)).record_dir
    assert runs.load([first, second])["gate"] == "green"
    assert [runs.load(paths)["complete"] for paths in ([first], [first, other])] == [False, False]


def test_stopping_at_a_failure_is_incomplete(fake):
    results = runs.load([fake.suite("fails,skips", "--abort").record_dir])
    assert results["problems"] == ["1 test (skips) did not run to the end"]


def test_an_empty_shard_is_no_pass(fake):
    shards = [fake.suite("passes", CTS_SHARD=shard) for shard in ("1/2", "2/2")]
    assert {run.code for run in shards} == {GREEN, SKIPPED}


@pytest.mark.parametrize("shard", ["0/2", "3/2", "2", "1/", "/2", "1/1001", "1/2/3", "a/b"])
def test_a_bad_shard_is_refused(fake, shard):
    run = fake.suite("passes", "--shard", shard)
    assert run.code == BAD_INPUT
    assert f"--shard is '{shard}'; it must be I/N" in run.stderr


ALLOTTED = {"CTEST_RESOURCE_GROUP_0_GPUS": "id:12,slots:1",
            "CTEST_RESOURCE_GROUP_1_GPUS": "id:5,slots:1"}


def test_the_lowest_allotted_gpu_is_tested_and_the_replay_names_it(fake):
    run = fake.suite("fails", **ALLOTTED)
    assert run.lines[1]["index"] == 5
    assert "--device-index 5" in run.failure["replay"]


def test_the_option_overrules_ctest(fake):
    run = fake.suite("passes", "--device-index", "0", **ALLOTTED)
    assert run.lines[1]["index"] == 0


def test_an_id_that_is_no_index_is_refused(fake):
    run = fake.suite("passes", CTEST_RESOURCE_GROUP_0_GPUS="id:card0,slots:1")
    assert run.code == BAD_INPUT
    assert "id:card0" in run.stderr
