"""Plants a second bug under each kind of known issue, and changes what a compiler calls itself."""

import shutil
import subprocess

import pytest

from real_suite import CLANG, OR, Run, clang_behind, clang_that

pytestmark = pytest.mark.skipif(
    "version 15." not in subprocess.check_output([CLANG, "--version"], text=True),
    reason="these bugs are clang 15's")

SHORT = "Unit___hip_atomic_fetch_add_Positive_Edge_Values - short"
FLOAT_MIN = "Unit___hip_atomic_fetch_min_Positive_Edge_Values - float"
MIN_IR = ("Unit_AtomicBuiltins_Lowering - __hip_atomic_fetch_min", "--target", "gfx90a",
          "--case", "ir type=float flags=default target=gfx90a")
LITMUS = ("Unit___hip_atomic_load_store_Positive_Acquire_Release", "--case",
          "plain-message-passing through=__hip_atomic_store order=release-acquire scope=agent "
          "space=global memory=device parties=blocks")
MIN_IS_ADD = "'-D__hip_atomic_fetch_min(...)=__hip_atomic_fetch_add(__VA_ARGS__)'"


def waived(run):
    assert run.code == 0, run.output
    return {case["bug"] for case in run.cases if case["verdict"] == "known"}


def failures(run):
    assert run.code == 1, run.output
    assert "known" not in {case["verdict"] for case in run.cases}
    return [case for case in run.cases if case["verdict"] == "fail"]


def sparing_witnesses(scratch, flags):
    """A clang with a second bug, whose witnesses still show the first."""
    return clang_that(
        scratch, f'case $1$source in -cc1*|*"Stands in for"*) ;; *) set -- {flags} "$@";; esac', "")


def crashing_with(scratch, message):
    return clang_that(scratch, f'echo "fatal error: error in backend: {message}" >&2; exit 70')


def test_a_crash_is_waived_only_if_it_is_the_same(tmp_path):
    assert waived(Run(tmp_path, f"{SHORT},{OR}")) == {"clang-subword-atomic-crash"}
    assert waived(Run(tmp_path, f"{SHORT},{OR}", "--compiler", CLANG))
    clang = crashing_with(tmp_path, "out of registers")
    assert {case["kind"] for case in failures(Run(tmp_path, SHORT, "--compiler", clang))} == {
        "compiler-crash"}


def test_the_same_crash_is_not_waived_where_its_witness_compiles(tmp_path):
    clang = crashing_with(tmp_path, "Cannot select: i16,ch = AtomicSwap<(s16)>")
    clang.write_text(clang.read_text().replace(CLANG, shutil.which("clang++-22")))
    assert "clang-subword-atomic-crash, but that bug's witness does not show" in failures(
        Run(tmp_path, SHORT, "--compiler", clang))[0]["message"]


def test_a_rule_is_waived_only_for_the_same_wrong_operation(tmp_path):
    assert waived(Run(tmp_path, *MIN_IR))
    [case] = failures(Run(tmp_path, *MIN_IR, "--compiler", sparing_witnesses(tmp_path, MIN_IS_ADD)))
    assert "operation" in case["rules"]


def test_a_rule_is_waived_only_at_the_same_scope(tmp_path):
    site = tmp_path / "site.toml"
    site.write_text('version = 3\n[[issue]]\nid = "narrow"\nsummary = "s"\nevidence = "e"\n'
                    'tests = ["*"]\nkinds = ["wrong-ir"]\nrules = ["scope"]\n'
                    'explanations = ["agent-scope"]\n')

    def with_system_scope_as(number):
        flags = f"-U__HIP_MEMORY_SCOPE_SYSTEM -D__HIP_MEMORY_SCOPE_SYSTEM={number}"
        return Run(tmp_path, *MIN_IR, "--known-issues", site,
                   "--compiler", sparing_witnesses(tmp_path, flags))
    assert waived(with_system_scope_as(4))
    [case] = failures(with_system_scope_as(3))
    assert case["explanation"] == "workgroup-scope"


def test_wrong_values_are_waived_only_for_their_explanation(tmp_path):
    assert waived(Run(tmp_path, f"{FLOAT_MIN},{OR}")) == {"clang-float-min-max-as-integers"}
    assert failures(Run(tmp_path, FLOAT_MIN, "--compiler", sparing_witnesses(tmp_path, MIN_IS_ADD)))


def test_a_weak_outcome_is_waived_only_if_the_repair_cures_it(tmp_path):
    def on_gfx1030(clang):
        return Run(tmp_path, *LITMUS, "--compiler", clang, architecture="gfx1030", memory="weak")
    run = on_gfx1030(CLANG)
    assert waived(run) == {"clang-gfx10-invalidate-order"}
    assert run.cases[0]["repair"] == "inner-cache-invalidated-first"
    [case] = failures(on_gfx1030(sparing_witnesses(tmp_path,
                                                   "-U__ATOMIC_RELEASE -D__ATOMIC_RELEASE=0")))
    assert (case["explanation"], case["repair"]) == ("weak-outcome", "")


def test_a_run_in_which_nothing_passed_is_not_green(tmp_path):
    run = Run(tmp_path, SHORT)
    assert (run.code, "gate: red, no case passed" in run.output) == (1, True), run.output


def test_a_witness_that_cannot_be_compiled_gives_an_error(tmp_path):
    run = Run(tmp_path, FLOAT_MIN, "--compiler", clang_that(tmp_path, "exit 137", "lower"))
    assert (run.code, run.verdicts(FLOAT_MIN) - {"pass"}) == (2, {"error"}), run.output


def test_version_text_changes_no_verdict_but_a_regression(tmp_path):
    def calling_itself(version):
        clang = clang_behind(tmp_path, f'[ "$1" = --version ] && echo "AMD clang version {version}"'
                                       " && exit")
        absent = "Unit___scoped_atomic_fetch_or_Positive_Edge_Values - int"
        run = Run(tmp_path, f"{SHORT},{FLOAT_MIN},{OR},{absent}", "--compiler", clang)
        return run, [case["verdict"] for case in run.cases]

    _, true = calling_itself("15.0.6")
    assert set(true) == {"pass", "known", "skip"}
    for version in ("3.0.0", "18.0.0git"):
        assert calling_itself(version)[1] == true
    run, verdicts = calling_itself("99.0.0git")
    assert verdicts == [verdict.replace("known", "fail") for verdict in true]
    assert all("it is a regression" in case["message"] for case in failures(run))
