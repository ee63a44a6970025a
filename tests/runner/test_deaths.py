"""A hang or a crash fails its test by name, with a command that replays it."""

from xml.etree import ElementTree

from runner import RED, SKIPPED, RunnerTest

DEATHS = (
    ("hangs", "hang", "deadline of 0.5 s"),
    ("aborts", "crash", "signal 6"),
    ("aborts on another thread", "crash", "signal 6"),
    ("overflows the stack", "crash", "signal 11"),
    ("exits", "crash", "exit() was called"),
)


class Deaths(RunnerTest):
    def test_each_is_reported_and_replays(self):
        for test, kind, message in DEATHS:
            with self.subTest(test):
                run = self.suite(test, *(["--deadline", "0.5"] if kind == "hang" else []))
                self.assertEqual((run.code, run.verdicts),
                                 (RED, [("before", "pass"), ("fatal", "fail")]))
                self.assertEqual(run.lines[-1], {"type": "end", "exit_code": RED})
                for text in (f"FAILED {test}\n", f"{kind}: ", message, run.failure["replay"]):
                    self.assertIn(text, run.stdout)
                again = self.shell(run.failure["replay"])
                self.assertEqual((again.verdicts, again.failure["kind"]),
                                 ([("fatal", "fail")], kind))

    def test_a_crash_outside_any_case_fails_the_test(self):
        run = self.suite("aborts before its cases")
        self.assertEqual((run.code, run.failure["test"], run.failure["case"]),
                         (RED, "aborts before its cases", "*"))
        self.assertEqual(self.shell(run.failure["replay"]).verdicts, [("*", "fail")])

    def test_junit_is_complete_after_a_hang(self):
        run = self.suite("passes,hangs", "--deadline", "0.5", "--reporter", "junit")
        report = ElementTree.fromstring(run.stdout)
        self.assertIn("--case fatal", report.findtext(".//testcase[@name='hangs']/error"))

    def test_a_known_crash_does_not_vouch_for_the_cases_after_it(self):
        entry = self.issue(tests=["aborts"], kinds=["crash"])
        run = self.suite("aborts", *entry)
        self.assertEqual((run.code, run.verdicts),
                         (SKIPPED, [("before", "pass"), ("fatal", "known"), ("*", "skip")]))
        self.assertEqual(self.suite("fails,aborts", *entry).code, RED)
