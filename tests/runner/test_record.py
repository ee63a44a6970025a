"""The JSON Lines record, which docs/results.md describes."""

import resource

from runner import GREEN, RED, RunnerTest


class Record(RunnerTest):
    def test_it_names_its_version_the_toolchain_and_the_device(self):
        run = self.suite("fails", "--seed", str(2**64 - 1), "--level", "quick",
                         "--device-index", "3", FAKE_DEVICE="simulated")
        start, device, *_, end = run.lines
        self.assertRegex(start.pop("suite_version"), r"^\d+\.\d+\.\d+$")
        self.assertEqual(start, {
            "type": "start", "format": "hip-atomics-cts-record", "version": 2, "level": "quick",
            "seed": str(2**64 - 1), "iterations": 1,
            "toolchain": {"compiler_vendor": "amd-clang", "compiler_version": "19.1.2",
                          "flags": "-O3 -mcumode", "hip_version": "6.3.42",
                          "architectures": ["gfx90a", "gfx942"]}})
        self.assertEqual(device, {
            "type": "device", "name": "Fake GPU", "target": "gfx942:sramecc+:xnack-", "index": 3,
            "simulated": True, "runtime_version": "1.2", "driver_version": "3.4"})
        self.assertEqual(end, {"type": "end", "exit_code": RED})

    def test_a_case_has_its_fields(self):
        case = self.suite("fails").failure
        self.assertEqual(set(case), {"type", "test", "case", "verdict", "kind", "message",
                                     "seconds", "operations", "seed", "replay",
                                     "parameters", "draft"})
        self.assertEqual((case["test"], case["message"]),
                         ("fails", "lane 3 returned the new value"))

    def test_parameters_and_codes_need_no_parsing(self):
        case = self.suite("has parameters").cases[-1]
        self.assertEqual(
            [case[key] for key in ("case", "function", "operation", "parameters", "rules")],
            ["type=float weak", "atomicMin", "min", {"type": "float", "weak": "yes"},
             ["order", "scope"]])
        self.assertEqual((case["explanation"], case["draft"]["explanations"]),
                         ("returns-new-value", ["returns-new-value"]))
        self.assertEqual([case.get("reason") for case in self.suite("passes,skips").cases],
                         [None, "unspecified", "no-peer"])

    def test_a_known_issue_is_given_once_with_its_evidence(self):
        run = self.suite("has parameters", *self.issue(tests=["has *"], kinds=["wrong-ir"]))
        self.assertEqual([line for line in run.lines if line["type"] == "known_issue"], [
            {"type": "known_issue", "id": "site-1", "summary": "returns the new value",
             "evidence": "the ISA"}])

    def test_any_bytes_make_valid_json(self):
        case = self.suite("odd*").failure
        self.assertEqual(case["test"], 'odd, [name] "of" a test\'s \\ ~own')
        self.assertEqual(case["message"], "<&\x01\t" + "\ufffd" * 4 + " é")

    def test_processes_that_share_a_directory_each_get_a_file(self):
        for _ in range(2):
            self.suite("passes", "--record-dir", "new/records")
        self.assertEqual(len(list(self.scratch.glob("new/records/*.jsonl"))), 2)

    def test_a_killed_process_leaves_its_verdicts_and_blames_the_running_case(self):
        for test in ("is killed", "is terminated"):
            with self.subTest(test):
                run = self.suite(test)
                self.assertLess(run.code, 0)
                self.assertEqual(run.verdicts, [("before", "pass"), ("fatal", "fail")])
                self.assertNotEqual(run.lines[-1]["type"], "end")

    def test_a_death_that_costs_other_tests_says_so(self):
        self.assertNotIn("cut_short", self.suite("exits").lines[-1])
        self.assertNotIn("cut_short", self.suite("passes,fails").lines[-1])
        self.assertIs(self.suite("exits,is killed").lines[-1]["cut_short"], True)

    def test_a_whole_runs_worth_of_cases_is_cheap(self):
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        run = self.suite("has many cases")
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        self.assertEqual((run.code, len(run.cases)), (GREEN, 100_000))
        # Far above what an unoptimized build takes, and far below anything quadratic.
        self.assertLess(after.ru_utime - before.ru_utime, 20)
