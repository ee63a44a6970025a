"""What a run's cases make of its verdicts, its console and its exit code."""

from xml.etree import ElementTree

from runner import GREEN, RED, SKIPPED, RunnerTest


class Verdicts(RunnerTest):
    def test_pass_is_green_and_shows_its_note(self):
        run = self.suite("passes")
        self.assertEqual((run.code, run.verdicts), (GREEN, [("first", "pass"), ("second", "pass")]))
        self.assertIn("saw something unspecified", run.stdout)
        self.assertIn("2 pass, 0 fail, 0 skip, 0 known, 0 fixed; 15 operations", run.stdout)

    def test_fail_is_red_and_the_rest_still_runs(self):
        run = self.suite("fails,passes")
        self.assertEqual(run.code, RED)
        self.assertEqual(len(run.cases), 5)
        self.assertIn("FAILED fails\n  case: mask=all\n  wrong-return: lane 3", run.stdout)
        self.assertTrue(run.last_line.startswith("gate: red"))

    def test_skip_beside_a_pass_is_green_and_gives_its_reason(self):
        run = self.suite("skips in part")
        self.assertEqual((run.code, run.verdicts),
                         (GREEN, [("plain", "pass"), ("managed", "skip")]))
        self.assertIn("no managed memory", run.stdout)

    def test_only_skips_is_not_green(self):
        run = self.suite("skips")
        self.assertEqual(run.code, SKIPPED)
        self.assertIn("red, every case was skipped", run.last_line)

    def test_require_makes_a_skip_of_its_tag_red(self):
        for tag, code in (("managed", RED), ("[managed]", RED), ("multigpu", GREEN)):
            with self.subTest(tag):
                run = self.suite("skips in part", "--require", tag)
                self.assertEqual(run.code, code)
                self.assertEqual(run.cases[1].get("red", False), code == RED)
        self.assertEqual(self.suite("skips in part", CTS_REQUIRE="fine:managed").code, RED)

    def test_a_test_that_checks_nothing_is_red(self):
        for test in ("has no case", "never finishes", "repeats a name"):
            with self.subTest(test):
                run = self.suite(test)
                self.assertEqual((run.code, run.failure["kind"]), (RED, "nothing-ran"))

    def test_an_empty_shard_is_red(self):
        run = self.suite("passes", "--shard-count", "2", "--shard-index", "1")
        self.assertEqual((run.code, run.cases), (RED, []))

    def test_an_exception_fails_its_case_alone(self):
        run = self.suite("throws")
        self.assertEqual([case.get("kind") for case in run.cases], ["hip-error", "crash", None])
        self.assertEqual(run.code, RED)

    def test_an_assertion_fails_the_case_that_it_is_in(self):
        run = self.suite("asserts")
        self.assertEqual((run.code, run.failure["case"]), (RED, "fatal"))

    def test_many_failures_do_not_flood_the_console(self):
        run = self.suite("fails often")
        self.assertEqual(len(run.cases), 5000)
        self.assertLess(len(run.stdout.splitlines()), 60)

    def test_first_and_last_line_name_the_device(self):
        for kind, name in (("gpu", "Fake GPU, gfx942"), ("simulated", "simulated gfx942"),
                           ("none", "no device")):
            with self.subTest(kind):
                run = self.suite("passes", FAKE_DEVICE=kind)
                self.assertIn(name, run.stdout.splitlines()[0])
                self.assertIn(name, run.last_line)

    def test_junit_has_failures_skips_and_known_issues(self):
        run = self.suite("passes,fails,skips,has a built-in issue", "--reporter", "junit")
        tests = {test.get("name"): test for test in ElementTree.fromstring(run.stdout).iter(
            "testcase")}
        self.assertEqual(list(tests["passes"]), [])
        self.assertIn("replay: ", tests["fails"].findtext("failure"))
        self.assertIn("needs two GPUs", tests["skips"].findtext("skipped"))
        self.assertIn("known issue built-in", tests["has a built-in issue"].findtext("skipped"))

    def test_listing_opens_no_device_and_has_builtins_tags(self):
        run = self.suite("--list-tests", "[__hip_atomic_load]", FAKE_DEVICE="forbidden")
        self.assertEqual((run.code, run.lines), (GREEN, []))
        self.assertIn("passes", run.stdout)
        self.assertIn("[__hip_atomic_load]", run.stdout)
