"""Which failures an entry waives, and when it counts as fixed."""

import datetime
import textwrap

import pytest
from runner import GREEN, RED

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


def expect(fake, table, code, verdict):
    for field, values in table.items():
        for value in values:
            run = fake.suite("fails", *fake.issue(**{field: value}))
            assert (run.code, run.verdicts[1]) == (code, ("mask=all", verdict))


def test_an_entry_that_fits_makes_a_failure_known(fake):
    expect(fake, FITTING, GREEN, "known")


def test_any_field_that_does_not_fit_leaves_it_red(fake):
    expect(fake, NOT_FITTING, RED, "fail")


def test_known_is_listed_and_recorded_with_its_entry(fake):
    run = fake.suite("fails", *fake.issue())
    assert "site-1: returns the new value" in run.stdout
    assert "green, with known issues" in run.last_line
    assert (run.cases[1]["known_issue"], run.cases[1]["kind"]) == ("site-1", "wrong-return")


def test_another_kind_of_failure_in_the_test_stays_red(fake):
    run = fake.suite("fails in two ways", *fake.issue(tests=["*"]))
    assert (run.code, run.verdicts) == (RED, [("a", "known"), ("b", "fail")])


def test_thousands_of_known_failures_take_one_line(fake):
    run = fake.suite("fails often", *fake.issue(tests=["*"], kinds=["wrong-final"]))
    assert "5000  site-1" in run.stdout
    assert len(run.stdout.splitlines()) < 10


def test_fixed_warns_and_can_be_made_red(fake):
    entry = fake.issue(tests=["passes"])
    run = fake.suite("passes", *entry)
    assert (run.code, run.verdicts[-1]) == (GREEN, ("*", "fixed"))
    assert "Warning: listed as known issues" in run.stdout
    assert fake.suite("passes", *entry, "--fixed-is-failure").code == RED
    assert fake.suite("passes", *entry, CTS_FIXED_IS_FAILURE="1").code == RED


@pytest.mark.parametrize("why, arguments, fields", [
    ("intermittent", ["passes"], {"intermittent": True}),
    ("another toolchain", ["passes"], {"compiler_version": "15"}),
    ("its cases did not run", ["passes"], {"cases": ["third"]}),
    ("its cases skipped", ["skips in part"], {"cases": ["managed"]}),
    ("one of its cases fails", ["fails"], {}),
    ("only one case ran", ["fails", "--case", "mask=none"], {}),
])
def test_what_is_not_evidence_of_a_fix(fake, why, arguments, fields):
    run = fake.suite(*arguments, "--fixed-is-failure",
                     *fake.issue(tests=["*"], **fields))
    assert run.code == GREEN


def test_a_sites_file_adds_to_the_built_in_one_and_none_removes_that(fake):
    for options, verdicts in (
            ([], ["fail", "known"]),
            (fake.issue(), ["known", "known"]),
            (["--known-issues", "none"], ["fail", "fail"]),
            (["--known-issues", "none", *fake.issue()], ["known", "fail"])):
        run = fake.suite("fails,has a built-in issue", *options)
        assert [case["verdict"] for case in run.cases if "kind" in case] == verdicts


@pytest.mark.parametrize("days_left, code", [(1, GREEN), (-1, RED)])
def test_an_entry_waives_until_it_expires_and_then_names_its_owner(fake, days_left, code):
    last_day = datetime.datetime.now(datetime.timezone.utc).date() + datetime.timedelta(days_left)
    option, name = fake.issue(owner="ada")
    fake.write((fake.scratch / name).read_text() + f"expires = {last_day}\n")
    run = fake.suite("fails", option, name)
    assert run.code == code
    assert (f"site-1 waived this until {last_day}; its owner is ada" in run.stdout) == (code == RED)


def test_a_file_from_windows_loads(fake):
    option, name = fake.issue()
    fake.write("\ufeff" + (fake.scratch / name).read_text().replace("\n", "\r\n"))
    assert fake.suite("fails", option, name).code == GREEN


def test_an_entry_can_go_by_the_fields_of_a_case(fake):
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
        run = fake.suite("has parameters", "--known-issues", fake.write(start + line))
        assert "".join(verdict[0] for _, verdict in run.verdicts) == known


def test_the_drafted_entry_works_once_it_has_evidence(fake):
    output = fake.suite("odd*").stdout
    draft = textwrap.dedent(output[output.index("    [[issue]]"):].partition("\n\n")[0])
    blank = fake.suite("odd*", "--known-issues", fake.write("version = 1\n" + draft))
    assert "'summary' is empty" in blank.stderr
    complete = fake.write("version = 1\n" + draft.replace('= ""', '= "filled in"'))
    assert fake.suite("odd*", "--known-issues", complete).code == GREEN
