"""Which failures an entry waives, and when it counts as fixed."""

import textwrap

from runner import GREEN, RED, RunnerTest

# fake_suite.cpp is amd-clang 19.1.2 with -O3 -mcumode, and HIP 6.3.42, on gfx942:sramecc+:xnack-.
FITTING = {
    "tests": [["other", "fail?"]],
    "cases": [["mask=a*"]],
    "kinds": [["hang", "wrong-return"]],
    "message": ["the new value"],
    "compiler_vendors": [["amd-*"]],
    "compiler_version": ["19", "19.1", "<=19", ">=19.1.2", ">9 <20"],
    "hip_version": ["6.3", "<6.10"],
    "architectures": [["gfx942"], ["gfx9*"], ["*:xnack-"]],
    "with_flags": [["-mcumode", "-O[23]"]],
    "without_flags": [["-O0", "-mcu"]],
}
NOT_FITTING = {
    "tests": [["fail"], ["fails *"]],
    "cases": [["mask="]],
    "kinds": [["wrong-final"]],
    "message": ["the old value"],
    "compiler_vendors": [["debian-clang"]],
    "compiler_version": ["1", "19.0", "<19", ">19", ">=15 <19.1"],
    "hip_version": ["5", ">=6.10"],
    "architectures": [["gfx90a"], ["gfx94"], ["*:xnack+"]],
    "with_flags": [["-mcumode", "-O0"], ["-mcu"]],
    "without_flags": [["-O0", "-mcumode"]],
}


class KnownIssues(RunnerTest):
    def expect(self, table, code, verdict):
        for field, values in table.items():
            for value in values:
                with self.subTest(field=field, value=value):
                    run = self.suite("fails", *self.issue(**{field: value}))
                    self.assertEqual((run.code, run.verdicts[1]), (code, ("mask=all", verdict)))

    def test_an_entry_that_fits_makes_a_failure_known(self):
        self.expect(FITTING, GREEN, "known")

    def test_any_field_that_does_not_fit_leaves_it_red(self):
        self.expect(NOT_FITTING, RED, "fail")

    def test_known_is_listed_and_recorded_with_its_entry(self):
        run = self.suite("fails", *self.issue())
        self.assertIn("site-1: returns the new value", run.stdout)
        self.assertIn("green, with known issues", run.last_line)
        self.assertEqual((run.cases[1]["known_issue"], run.cases[1]["kind"]),
                         ("site-1", "wrong-return"))

    def test_another_kind_of_failure_in_the_test_stays_red(self):
        run = self.suite("fails in two ways", *self.issue(tests=["*"]))
        self.assertEqual((run.code, run.verdicts), (RED, [("a", "known"), ("b", "fail")]))

    def test_thousands_of_known_failures_take_one_line(self):
        run = self.suite("fails often", *self.issue(tests=["*"], kinds=["wrong-final"]))
        self.assertIn("5000  site-1", run.stdout)
        self.assertLess(len(run.stdout.splitlines()), 10)

    def test_fixed_warns_and_can_be_made_red(self):
        entry = self.issue(tests=["passes"])
        run = self.suite("passes", *entry)
        self.assertEqual((run.code, run.verdicts[-1]), (GREEN, ("*", "fixed")))
        self.assertIn("Warning: listed as known issues", run.stdout)
        self.assertEqual(self.suite("passes", *entry, "--fixed-is-failure").code, RED)
        self.assertEqual(self.suite("passes", *entry, CTS_FIXED_IS_FAILURE="1").code, RED)

    def test_what_is_not_evidence_of_a_fix(self):
        for why, arguments, fields in (
                ("intermittent", ["passes"], {"intermittent": True}),
                ("another toolchain", ["passes"], {"compiler_version": "15"}),
                ("its cases did not run", ["passes"], {"cases": ["third"]}),
                ("its cases skipped", ["skips in part"], {"cases": ["managed"]}),
                ("one of its cases fails", ["fails"], {}),
                ("only one case ran", ["fails", "--case", "mask=none"], {})):
            with self.subTest(why):
                run = self.suite(*arguments, "--fixed-is-failure",
                                 *self.issue(tests=["*"], **fields))
                self.assertEqual(run.code, GREEN)

    def test_a_sites_file_adds_to_the_built_in_one_and_none_removes_that(self):
        for options, verdicts in (
                ([], ["fail", "known"]),
                (self.issue(), ["known", "known"]),
                (["--known-issues", "none"], ["fail", "fail"]),
                (["--known-issues", "none", *self.issue()], ["known", "fail"])):
            with self.subTest(options):
                run = self.suite("fails,has a built-in issue", *options)
                self.assertEqual([case["verdict"] for case in run.cases if "kind" in case],
                                 verdicts)

    def test_a_file_from_windows_loads(self):
        option, name = self.issue()
        self.write("\ufeff" + (self.scratch / name).read_text().replace("\n", "\r\n"))
        self.assertEqual(self.suite("fails", option, name).code, GREEN)

    def test_an_entry_can_go_by_the_fields_of_a_case(self):
        """The cases are int, weak int, float and weak float; weak ones break two rules."""
        start = ('version = 2\n[[issue]]\nid = "a"\nsummary = "b"\nevidence = "c"\n'
                 'tests = ["has parameters"]\nkinds = ["wrong-ir"]\n')
        second = start.partition("\n")[2].replace('"a"', '"second"')
        for line, known in (('functions = ["atomicM*"]', "kkkk"),
                            ('functions = ["atomicMax"]', "ffff"),
                            ('parameters.type = ["float", "double"]', "ffkk"),
                            ('parameters = { type = ["i*"], weak = ["yes"] }', "fkff"),
                            ('parameters.scope = ["*"]', "ffff"),
                            ('rules = ["scope", "order", "valid"]', "fkfk"),
                            ('rules = ["scope"]', "ffff"),
                            ('rules = ["scope"]\n' + second + 'rules = ["order"]', "fkfk"),
                            ('explanations = ["returns-new-value"]', "ffkk"),
                            ('explanations = ["does-nothing"]', "ffff")):
            with self.subTest(line):
                run = self.suite("has parameters", "--known-issues", self.write(start + line))
                self.assertEqual("".join(verdict[0] for _, verdict in run.verdicts), known)

    def test_the_drafted_entry_works_once_it_has_evidence(self):
        output = self.suite("odd*").stdout
        draft = textwrap.dedent(output[output.index("    [[issue]]"):].partition("\n\n")[0])
        blank = self.suite("odd*", "--known-issues", self.write("version = 1\n" + draft))
        self.assertIn("'summary' is empty", blank.stderr)
        complete = self.write("version = 1\n" + draft.replace('= ""', '= "filled in"'))
        self.assertEqual(self.suite("odd*", "--known-issues", complete).code, GREEN)
