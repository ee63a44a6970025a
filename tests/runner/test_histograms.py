"""When the console prints a litmus test's histogram."""

from runner import RunnerTest

TABLE = """\
  outcome                 test     control
  flag=1 payload=1         900          88
  payload=0                  0         812  forbidden
"""


class Histograms(RunnerTest):
    def test_a_run_of_litmus_tests_prints_them_all(self):
        self.assertIn("  pass: allowed\n" + TABLE, self.suite("[memorder]").stdout)

    def test_any_other_run_prints_only_those_of_failures(self):
        output = self.suite("[memorder],passes").stdout
        self.assertNotIn("payload", output)
        self.assertRegex(output, "stale +7 +9  forbidden")
