"""The lowering tests from end to end, with a real clang behind a script that spoils its work."""

import os
import shutil
import re
import subprocess
import sys
from pathlib import Path

import pytest
from runner import BAD_INPUT, GREEN, RED, SKIPPED, FakeSuite

REAL = os.environ["REAL_COMPILER"]
SCRIPTS = Path(__file__).resolve().parents[2] / "scripts"
LOAD = "Unit_AtomicBuiltins_Lowering - __hip_atomic_load"
FENCE = "Unit_AtomicBuiltins_Lowering - __builtin_amdgcn_fence"

SCRIPT = """#!{python}
import os, signal, subprocess, sys
source = sys.stdin.buffer.read().replace({lacks!r}, b"missing.h")
is_ir_check = "-emit-llvm" in sys.argv and "-emit-llvm-uselists" not in sys.argv
if is_ir_check and {crashes}:
    os.kill(os.getpid(), signal.SIGSEGV)
done = subprocess.run([{real!r}, *sys.argv[1:]], input=source, stdout=subprocess.PIPE)
sys.stdout.buffer.write(done.stdout.replace({old!r}, {new!r}))
sys.exit(done.returncode)
"""

WITHOUT_CUDA = """#!/bin/sh
exec clang++-22 --cuda-path=/nonexistent "$@"
"""


@pytest.fixture
def fake(tmp_path):
    return FakeSuite(tmp_path)


def failures(run):
    return {case["case"]: case for case in run.cases if case["verdict"] == "fail"}


def spoiled(fake, test, *arguments, crashes="False", lacks="no such header", old=b"", new=b""):
    name = fake.write(SCRIPT.format(python=sys.executable, real=REAL, crashes=crashes,
                                    lacks=lacks.encode(), old=old, new=new), "my clang")
    (fake.scratch / name).chmod(0o755)
    return fake.suite(test, "--level", "quick", "--compiler", f"./{name}", *arguments)


def test_an_absent_build_compiler_is_a_skip(fake):
    run = fake.suite(LOAD)
    assert run.code == SKIPPED
    assert "/nonexistent/rocm/clang++, is not on this machine" in run.cases[0]["message"]


@pytest.mark.parametrize("arguments, cause", [
    (["--compiler", "true"], "true is not a clang"),
    (["--compiler", REAL, "--target", "gfx9999"], "cannot compile for gfx9999"),
])
def test_a_bad_compiler_or_target_is_bad_input(fake, arguments, cause):
    run = fake.suite(LOAD, *arguments)
    assert run.code == BAD_INPUT
    assert cause in run.stderr


def test_the_record_names_the_compiler_that_was_used(fake):
    run = spoiled(fake, LOAD, "--target", "gfx90a,gfx1030")
    banner = subprocess.run([REAL, "--version"], capture_output=True, text=True).stdout
    assert run.code == GREEN
    assert {case["toolchain"]["compiler_version"] for case in run.cases} == {
        re.search(r"clang version ([0-9.]+)", banner)[1]}
    assert {case["toolchain"]["architectures"][0] for case in run.cases} == {"gfx90a", "gfx1030"}


def test_a_named_target_without_rules_fails_and_still_has_its_ir_checked(fake):
    run = spoiled(fake, FENCE, "--target", "gfx803")
    assert run.code == RED
    assert {(name.split()[0], verdict) for name, verdict in run.verdicts} == {
        ("ir", "pass"), ("code", "fail")}
    assert "no machine-code rules for gfx803" in run.failure["message"]


@pytest.mark.skipif(not shutil.which("clang++-22"), reason="needs clang 22")
def test_an_nvidia_target_needs_no_cuda(fake):
    name = fake.write(WITHOUT_CUDA, "clang")
    (fake.scratch / name).chmod(0o755)
    run = fake.suite(LOAD, "--level", "quick", "--compiler", f"./{name}", "--target", "sm_90")
    assert run.code == GREEN


def test_wrappers_are_skipped_without_headers(fake):
    run = spoiled(fake, "*Lowering - atomicAdd", lacks="hip_runtime.h")
    assert (run.code, run.cases[0]["reason"]) == (SKIPPED, "headers-unusable")


def test_a_crash_on_the_headers_fails(fake):
    run = spoiled(fake, "*Lowering - atomicAdd", crashes='b"hip_runtime.h" in source')
    assert run.code == RED
    assert {case["kind"] for case in run.cases} == {"compiler-crash"}


def test_an_unknown_scope_name_fails(fake):
    run = spoiled(fake, FENCE, old=b'syncscope("agent")', new=b'syncscope("quad")')
    assert {tuple(case["rules"]) for case in failures(run).values()} == {("scope",)}


def test_a_crash_is_narrowed_down_to_its_kernel(fake):
    run = spoiled(fake, FENCE, crashes="""b'(__ATOMIC_ACQ_REL, "agent")' in source""")
    assert (run.code, run.failure["kind"]) == (RED, "compiler-crash")
    assert run.failure["case"] == "ir scope=agent order=acq_rel flags=default target=gfx90a"
    assert '__builtin_amdgcn_fence(__ATOMIC_ACQ_REL, "agent")' in run.failure["message"]
    assert fake.shell(run.failure["replay"]).verdicts == [(run.failure["case"], "fail")]


def test_kernels_that_crash_only_together_share_the_blame(fake):
    run = spoiled(fake, LOAD, crashes='source.count(b"void probe") > 1')
    assert [case["kind"] for case in failures(run).values()] == ["compiler-crash"] * 2


def test_a_wrapper_script_that_puts_an_option_first_changes_no_verdict(fake):
    name = fake.write(f'#!/bin/sh\nexec {REAL} -DFIRST "$@"\n', "clang")
    (fake.scratch / name).chmod(0o755)
    wrapped, plain = ({case["case"]: (case["verdict"], case.get("rules"))
                       for case in fake.suite(LOAD, "--level", "quick", "--compiler", clang).cases}
                      for clang in (f"./{name}", REAL))
    assert wrapped == plain and any(case.startswith("ir ") for case in plain)


def test_ir_that_parses_but_is_invalid_fails(fake):
    run = spoiled(fake, LOAD, old=b"ret void",
                  new=b"%odd = load atomic i24, ptr null monotonic, align 4\nret void")
    assert [case["message"].splitlines()[0] for name, case in failures(run).items()
            if name.startswith("ir ")] == ["breaks {valid}"] * 2


def test_a_narrower_scope_in_the_ir_fails(fake):
    run = spoiled(fake, LOAD, old=b'"agent', new=b'"workgroup')
    assert [case["kind"] for case in failures(run).values()] == ["wrong-ir"] * 2
    assert "scope: scope=" in next(iter(failures(run).values()))["message"]


def test_a_missing_invalidate_fails(fake):
    run = spoiled(fake, LOAD, old=b"buffer_invl2", new=b"s_nop 0")
    assert run.failure["kind"] == "wrong-machine-code"
    assert "breaks {invalidate}" in run.failure["message"]


def test_no_known_issue_hides_a_missing_write_back(fake):
    run = spoiled(fake, "*Lowering - __hip_atomic_store", "--level", "standard",
                  old=b"buffer_wbl2", new=b"s_nop 0")
    broken = [case for case in run.cases if "write-back" in case.get("rules", ())]
    assert any("order=release space=global around=shared" in case["case"] for case in broken)
    assert {case["verdict"] for case in broken} == {"fail"}


def test_a_kernel_that_the_output_lacks_fails(fake):
    run = spoiled(fake, LOAD, old=b"probe1_", new=b"renamed")
    assert {case["kind"] for case in failures(run).values()} == {"nothing-ran"}


@pytest.mark.parametrize("test, case, new", [
    (LOAD, "ir type=unsigned int run-time=order", b" monotonic"),
    ("*Lowering - __atomic_thread_fence", "ir scope=system order=acquire run-time=order",
     b" release")])
def test_an_order_that_is_known_only_at_run_time_is_checked(fake, test, case, new):
    chosen = ("--level", "standard", "--known-issues", "none", "--case",
              f"{case} flags=default target=gfx90a")
    assert "order" not in spoiled(fake, test, *chosen).cases[0].get("rules", ())
    weakened = spoiled(fake, test, *chosen, old=b" acquire", new=new)
    assert "order" in weakened.failure["rules"]


def compiles_to(fake, *arguments):
    (fake.scratch / "bin").mkdir()
    (fake.scratch / "bin/hip-atomics-cts").symlink_to(os.environ["FAKE_SUITE"])
    return subprocess.run([SCRIPTS / "compiles-to", "--tree", fake.scratch, *arguments],
                          capture_output=True, text=True)


def test_the_table_is_of_the_named_compiler_flags_and_targets(fake):
    run = compiles_to(fake, "__hip_atomic_fetch_and", "--compiler", REAL, "--compiler-flags", "-O2",
                      "--target", "gfx90a,gfx1030")
    assert run.returncode == GREEN
    assert re.match(r".*clang.* -O2\n\ngfx90a\n", run.stdout) and "\ngfx1030\n" in run.stdout
    assert re.search(r" global_atomic_and_x2 \[1\] .* ds_and_rtn_b64\n", run.stdout)
    assert "[1] does nothing on fine-grained memory across PCIe" in run.stdout


@pytest.mark.parametrize("arguments, cause", [
    (["atomicNew"], "no function in the table matches 'atomicNew'"),
    (["--compiler", "true"], "true is not a clang"),
    ([], "is not on this machine; name one with --compiler")])
def test_the_table_refuses_bad_input(fake, arguments, cause):
    run = compiles_to(fake, *arguments)
    assert (run.returncode, run.stdout) == (BAD_INPUT, "")
    assert cause in run.stderr
