"""Shards, and the GPUs that ctest hands out."""

from runner import BAD_INPUT, GREEN, SKIPPED, RunnerTest

SELECTION = "passes,fails,fails in two ways,has a built-in issue,skips,has no case,counts outcomes"


def without_time(cases):
    return sorted(sorted({**case, "seconds": 0}.items()) for case in cases)


class Shards(RunnerTest):
    def test_together_they_hold_every_case_once_with_the_same_seed_and_replay(self):
        whole = self.suite(SELECTION)
        shards = [self.suite(SELECTION, "--shard", f"{index}/3") for index in (1, 2, 3)]
        self.assertEqual(without_time(case for run in shards for case in run.cases),
                         without_time(whole.cases))
        self.assertLess(max(len(run.cases) for run in shards), len(whole.cases))
        self.assertEqual([run.lines[0]["shard"] for run in shards], ["1/3", "2/3", "3/3"])

    def test_an_empty_one_is_no_pass(self):
        runs = [self.suite("passes", CTS_SHARD=shard) for shard in ("1/2", "2/2")]
        self.assertEqual({run.code for run in runs}, {GREEN, SKIPPED})

    def test_a_bad_one_is_refused(self):
        for shard in ("0/2", "3/2", "2", "1/", "/2", "1/1001", "1/2/3", "a/b"):
            with self.subTest(shard):
                run = self.suite("passes", "--shard", shard)
                self.assertEqual(run.code, BAD_INPUT)
                self.assertIn(f"--shard is '{shard}'; it must be I/N", run.stderr)


class AllottedGpus(RunnerTest):
    ALLOTTED = {"CTEST_RESOURCE_GROUP_0_GPUS": "id:12,slots:1",
                "CTEST_RESOURCE_GROUP_1_GPUS": "id:5,slots:1"}

    def test_the_lowest_is_tested_and_the_replay_names_it(self):
        run = self.suite("fails", **self.ALLOTTED)
        self.assertEqual(run.lines[1]["index"], 5)
        self.assertIn("--device-index 5", run.failure["replay"])

    def test_the_option_overrules_ctest(self):
        run = self.suite("passes", "--device-index", "0", **self.ALLOTTED)
        self.assertEqual(run.lines[1]["index"], 0)

    def test_an_id_that_is_no_index_is_refused(self):
        run = self.suite("passes", CTEST_RESOURCE_GROUP_0_GPUS="id:card0,slots:1")
        self.assertEqual(run.code, BAD_INPUT)
        self.assertIn("id:card0", run.stderr)
