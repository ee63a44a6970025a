"""--compiler and --target, and cases that are judged by the compiler that they used."""

import shutil

from runner import BAD_INPUT, GREEN, RED, RunnerTest

TEST = "compiles its own code"


class OwnCompiler(RunnerTest):
    def verdicts(self, targets, **fields):
        entry = self.issue(tests=[TEST], kinds=["wrong-ir"], **fields)
        return [verdict for _, verdict in self.suite(TEST, "--target", targets, *entry).verdicts]

    def test_known_issues_go_by_its_compiler_and_not_by_the_builds(self):
        for fields in ({"compiler_version": "23"}, {"compiler_vendors": ["upstream-clang"]},
                       {"with_flags": ["-O1"]}, {"architectures": ["gfx1201"]}):
            self.assertEqual(self.verdicts("gfx1201", **fields), ["known"], fields)
        for fields in ({"compiler_version": "19"}, {"compiler_vendors": ["amd-clang"]},
                       {"with_flags": ["-mcumode"]}, {"architectures": ["gfx942"]}):
            self.assertEqual(self.verdicts("gfx1201", **fields), ["fail"], fields)

    def test_an_issue_is_fixed_only_where_it_applies(self):
        self.assertEqual(self.verdicts("sm_90", architectures=["gfx942"]), ["pass"])
        self.assertEqual(self.verdicts("sm_90,gfx90a", architectures=["sm_*"]),
                         ["pass", "fail", "fixed"])

    def test_the_record_the_draft_and_the_replay_name_it(self):
        run = self.suite(TEST, CTS_COMPILER="sh", CTS_TARGETS="sm_90,gfx90a:xnack+,sm_90")
        self.assertEqual(run.verdicts, [("sm_90", "pass"), ("gfx90a:xnack+", "fail")])
        self.assertEqual(run.failure["compiler"], shutil.which("sh"))
        self.assertEqual(run.failure["toolchain"]["architectures"], ["gfx90a:xnack+"])
        self.assertIn('compiler_version = "23.1.0"', run.stdout)
        again = self.shell(run.failure["replay"])
        self.assertEqual((again.code, again.failure["compiler"]), (RED, shutil.which("sh")))

    def test_a_relative_path_becomes_absolute(self):
        (self.scratch / "my clang").touch(mode=0o755)
        run = self.suite(TEST, "--compiler", "./my clang", "--target", "sm_90")
        self.assertEqual((run.code, run.cases[0]["compiler"]),
                         (GREEN, str(self.scratch.resolve() / "my clang")))

    def test_bad_values_are_refused(self):
        for option, value in (("--compiler", "no-such-clang"), ("--compiler", "/"),
                              ("--target", "mi300"), ("--target", "gfx90a gfx942"),
                              ("--target", ",")):
            run = self.suite(TEST, option, value)
            self.assertEqual(run.code, BAD_INPUT)
            self.assertIn(f"{option} is '{value}'", run.stderr)
