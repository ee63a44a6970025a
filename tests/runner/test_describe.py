"""--describe, which must neither open a device nor run a case."""

from runner import BAD_INPUT, GREEN, RunnerTest


class Describe(RunnerTest):
    def test_it_gives_purpose_source_axes_and_cases(self):
        run = self.suite("--describe", "has parameters", FAKE_DEVICE="forbidden")
        self.assertEqual((run.code, run.lines), (GREEN, []))
        self.assertRegex(run.stdout, r"^has parameters\n  source +\S*fake_suite.cpp:\d+\n")
        for text in ("Ends in every way", "type: int, float\n", "weak: yes\n",
                     "4 at level standard\n", "\n    type=float weak\n"):
            self.assertIn(text, run.stdout)

    def test_no_case_runs(self):
        run = self.suite("--describe", "aborts")
        self.assertEqual(run.code, GREEN)
        self.assertIn("    fatal\n", run.stdout)

    def test_a_case_leads_to_its_test(self):
        run = self.suite("--describe", "passes,fails", "--case", "mask=all")
        self.assertEqual([line for line in run.stdout.splitlines() if line[:1].strip()], ["fails"])

    def test_a_filter_or_case_that_nothing_has_is_refused(self):
        for arguments in (["nothing"], ["passes", "--case", "nothing"]):
            run = self.suite("--describe", *arguments)
            self.assertEqual(run.code, BAD_INPUT)
            self.assertIn("nothing", run.stderr)
