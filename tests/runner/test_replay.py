"""Seeds, iterations, and the command that runs one case again."""

import shlex

from runner import GREEN, RED, SUITE, RunnerTest


def seeds(run, case="a"):
    """Those that the test "shows seeds" was given."""
    return [line.partition("=")[2] for line in run.stdout.splitlines()
            if line.startswith(f"seed of {case}=")]


class Seeds(RunnerTest):
    def test_a_cases_seed_depends_on_the_runs_seed_and_its_name_alone(self):
        alone = self.suite("shows seeds")
        self.assertEqual(seeds(alone), [alone.cases[0]["seed"]])
        self.assertNotEqual(seeds(alone), seeds(alone, "b"))
        self.assertEqual(seeds(self.suite("passes,shows seeds", "--level", "quick")), seeds(alone))
        self.assertEqual(seeds(self.suite("shows seeds", "--case", "b"), "b"), seeds(alone, "b"))
        other = seeds(self.suite("shows seeds", "--seed", "2"))
        self.assertNotEqual(other, seeds(alone))
        self.assertEqual(seeds(self.suite("shows seeds", "--rng-seed", "2")), other)

    def test_full_has_ten_seeds_unless_told_otherwise(self):
        for arguments, variables, count in (
                ([], {}, 1),
                (["-I", "3"], {}, 3),
                (["--level", "full"], {}, 10),
                ([], {"CTS_LEVEL": "full"}, 10),
                (["-I", "1", "--level", "full"], {}, 1),
                (["--level", "full"], {"CTS_ITERATIONS": "2"}, 2),
                (["--iterations", "4"], {"CTS_ITERATIONS": "2"}, 4)):
            with self.subTest(arguments=arguments, variables=variables):
                run = self.suite("shows seeds", *arguments, **variables)
                self.assertEqual(len(set(seeds(run))), count)
                self.assertEqual(run.lines[0]["iterations"], count)
                self.assertEqual([case["operations"] for case in run.cases], [count, count])


class Replay(RunnerTest):
    def test_it_runs_exactly_the_case_that_failed(self):
        for test in ("fails", "odd*"):
            with self.subTest(test):
                first = self.suite(f"passes,{test}", "--seed", "7")
                self.assertIn(first.failure["replay"], first.stdout)
                again = self.shell(first.failure["replay"])
                self.assertEqual((again.code, len(again.cases)), (RED, 1))
                for field in ("test", "case", "seed", "message", "replay"):
                    self.assertEqual(again.failure[field], first.failure[field])

    def test_it_starts_at_the_iteration_that_failed_and_stops_there(self):
        failure = self.suite("fails the third time", "--level", "full").failure
        self.assertEqual(failure["message"], failure["seed"])
        [again] = self.shell(failure["replay"]).cases
        self.assertEqual((again["seed"], again["operations"]), (failure["seed"], 1))

    def test_it_keeps_settings_that_came_from_the_environment(self):
        first = self.suite("has a built-in issue", CTS_KNOWN_ISSUES="none", CTS_LEVEL="quick",
                           CTS_DEVICE_INDEX="2")
        again = self.shell(first.failure["replay"])
        self.assertEqual((again.code, again.lines[0]["level"], again.lines[1]["index"]),
                         (RED, "quick", 2))

    def test_a_known_failure_is_shown_in_full(self):
        again = self.shell(self.suite("fails", *self.issue()).cases[1]["replay"])
        self.assertEqual(again.code, GREEN)
        self.assertIn("lane 3 returned the new value", again.stdout)

    def test_it_starts_the_simulator_as_it_was(self):
        run = self.suite("fails", FAKE_DEVICE="simulated", HIPSIM_SEED="5", HIPSIM_DEVICES="2")
        launcher, *words = shlex.split(run.failure["replay"])
        self.assertTrue(launcher.endswith("hipsim"))
        self.assertEqual(words[:7], ["--arch", "gfx942", "--devices", "2", "--seed", "5", "--"])
        self.assertEqual(words[7].rpartition("/")[2], SUITE.rpartition("/")[2])
