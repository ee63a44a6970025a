"""Generated litmus tests and --litmus, with the real suite and a real clang on hipsim."""

import re
import subprocess

import pytest
from real_suite import ARCHITECTURE, TREE, Run, clang_that

TWO_THREADS = "Unit_Memory_Model_Positive_Two_Threads"
NO_INVALIDATES = "--compiler-flags=-mllvm -amdgcn-skip-cache-invalidations"
BARRIER = """LISA barrier
{ x = -5; 1:r2 = 7; }
 P0                   | P1                                     ;
 w[plain] x 1         | f[barrier]                             ;
 f[release,workgroup] | f[acquire,workgroup]                   ;
 f[barrier]           | r[plain] r0 x                          ;
 w[volatile] z 3      | rmw[relaxed,workgroup] r1 (xor r1 r2) y ;
scopes: (workgroup P0 P1)
regions: y:shared
locations [y; z]
~exists (1:r0=-5)
"""


def own(tmp_path, text, *options):
    path = tmp_path / "my test.litmus"
    path.write_text(text)
    return Run(tmp_path, "--litmus", path, *options, memory="weak")


def test_an_acquire_that_invalidates_nothing_fails_and_can_be_run_again_in_three_ways(tmp_path):
    assert Run(tmp_path, TWO_THREADS, memory="weak").code == 0
    run = Run(tmp_path, TWO_THREADS, NO_INVALIDATES, "--reproducer", tmp_path / "out",
              memory="weak")
    failed = [case for case in run.cases if case["verdict"] == "fail"]
    assert run.code == 1 and {case["parameters"]["payload"] for case in failed} == {"plain"}
    replay = subprocess.run(re.search(r"replay: (.*)", run.output)[1], shell=True,
                            capture_output=True, text=True)
    assert replay.returncode == 1 and "1 case: 0 pass, 1 fail" in replay.stdout
    lisa = re.search(r"LISA .*?~exists \(.*?\)", failed[0]["message"], re.DOTALL)[0]
    assert (own(tmp_path, lisa).code, own(tmp_path, lisa, NO_INVALIDATES).code) == (0, 1)
    script = next((tmp_path / "out").glob("*/run.sh"))
    assert subprocess.run([script], capture_output=True).returncode == 1


@pytest.mark.parametrize("fault, family", [
    ("stale-loads", "CoRR"), ("overtaking-store", "MP+poss")])
def test_tests_of_one_location_fail_on_a_machine_that_is_not_coherent(tmp_path, fault, family):
    text = (TREE / f"share/hip-atomics-cts/memory_model/tests/{family}.txt").read_text()
    name, rest = re.search(r"test (\S+) \w+ (through=loads.*agent parties=blocks)\n", text).groups()
    run = subprocess.run(
        [TREE / "bin/hipsim", "--arch", ARCHITECTURE, "--fault", fault, "--",
         TREE / "bin/hip-atomics-cts", "--level", "full", TWO_THREADS, "--case", f"{name} {rest}"],
        capture_output=True, text=True)
    assert run.returncode == 1 and "the memory model forbids" in run.stdout


def test_a_compiler_that_crashes_on_one_test_fails_only_that(tmp_path):
    clang = clang_that(tmp_path, "kill -SEGV $$", "litmus_2_kernel")
    run = Run(tmp_path, TWO_THREADS, "--compiler", clang)
    assert [case["kind"] for case in run.cases if case["verdict"] == "fail"] == ["compiler-crash"]
    assert sum(case["verdict"] == "pass" for case in run.cases) > 5


def test_a_compiler_that_is_killed_gives_errors(tmp_path):
    run = Run(tmp_path, TWO_THREADS, "--compiler", clang_that(tmp_path, "kill -9 $$", "litmus_"))
    assert (run.code, run.verdicts(TWO_THREADS)) == (2, {"error"})


def test_a_test_with_a_barrier_shared_memory_and_initial_values(tmp_path):
    run = own(tmp_path, BARRIER, "-I", "3")
    assert run.code == 0 and len(run.cases) == 1
    assert re.search(r"Histogram \(1 states\)\n\d+ *:>1:r0=1; \[y\]=7; \[z\]=3;\nOk\n", run.output)
    run = own(tmp_path, BARRIER.replace("f[barrier]", "mov r5 0"))
    assert run.code == 1 and "*>1:r0=-5;" in run.output and "--litmus '" in run.output


def test_bad_input_is_an_error_that_names_the_cause(tmp_path):
    run = own(tmp_path, BARRIER.replace("f[barrier]           |", "                     |"))
    assert run.code == 2 and "my test.litmus:4: cannot compile 'f[barrier]'" in run.output
    run = Run(tmp_path, "--litmus", tmp_path / "absent")
    assert run.code == 2 and "absent: No such file" in run.output
