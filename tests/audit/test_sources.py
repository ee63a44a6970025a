"""scripts/audit on sources, with real compilers and with ones that spoil their code."""

import json
import os
import re
import subprocess

import pytest
from auditing import (CLANG, CLEAN, FOUND, KERNELS, NOT_JUDGED, PROJECT, TREE, WITHOUT_ROCM, audit,
                      rules_in, source, spoiler)

REAL = os.environ["REAL_COMPILER"]
FIELD = re.compile(r"^// (audit|targets|needs): +(.*)", re.M)
WITNESSES = {path.stem: dict(FIELD.findall(path.read_text()))
             for path in (PROJECT / "known_bugs").glob("*.hip")}
LOOP = """
KERNEL pass_on(int* out, int rounds) {
  __attribute__((shared)) int ring[2][256];
  int value = 0;
#pragma nounroll
  for (int round = 0; round < rounds; ++round) {
    synchronize();
    value += ring[round & 1][THREAD ^ 64];
    ring[~round & 1][THREAD] = value;
  }
  out[THREAD] = value;
}
"""


@pytest.mark.parametrize("flags", ["", "-O0", "-mcumode", "-mllvm -global-isel", "-g"])
def test_right_code_is_clean_and_all_of_it_is_judged(flags):
    run = audit(KERNELS, "--target", "gfx942,gfx1030,gfx1201", flags=flags)
    assert (run.returncode, run.stderr) == (CLEAN, "")
    assert len(re.findall(r"judged ([1-9]\d*) of \1 atomics", run.stdout)) == 3


def test_a_finding_has_its_line_its_path_and_its_bug(tmp_path):
    run = audit(source(tmp_path, LOOP, "my löop.hip").name, "--target", "gfx942", cwd=tmp_path)
    assert run.returncode == FOUND
    assert re.match(r"my löop.hip:13:3: error: gfx942: `ds_write_b32 .*` can be outstanding at "
                    r"`s_barrier` \[release-wait\]\n  inlined at my löop.hip:24\n"
                    r"  in pass_on\(int\*, int\)\n +\| ds_write_b32 .* ; my löop.hip:26\n",
                    run.stdout)
    assert "clang-wait-lost-at-top-of-loop" in run.stdout and "workaround: Put" in run.stdout
    assert "clang-wait-narrowed" not in run.stdout  # which has the same rule, but in clang 23


@pytest.mark.parametrize("clang", [REAL, CLANG])
def test_each_witness_breaks_the_rule_that_it_names(clang, tmp_path):
    found = 0
    for name, fields in WITNESSES.items():
        target = fields.get("targets", "").split(" ")[0]
        if "audit" not in fields or "\tpresent\t" not in subprocess.run(
                [TREE / "bin/hip-atomics-cts-bugs", PROJECT, "has", name, clang, target, "-O3"],
                capture_output=True, text=True).stdout:
            continue
        run = audit(PROJECT / f"known_bugs/{name}.hip", "--target", target, compiler=clang,
                    flags=f"-std=c++20 -include {PROJECT}/known_bugs/prelude.hpp "
                    + fields.get("needs", ""))
        assert run.returncode == FOUND and f"looks like {name}," in run.stdout, run
        found += 1
    assert found >= 2


@pytest.mark.parametrize("target", ["gfx90a", "gfx942", "gfx1030", "gfx1201"])
def test_every_deletion_of_a_required_instruction_is_reported(target):
    rows = subprocess.check_output(
        [os.environ["DELETIONS"], target, CLANG, "-O3", *WITHOUT_ROCM, "-x", "hip", KERNELS],
        text=True).splitlines()
    assert len(rows) >= 10 and [row for row in rows if row.startswith("missed")] == []


def test_instances_of_a_template_are_grouped(tmp_path):
    run = audit(KERNELS, "--target", "gfx942", compiler=spoiler(tmp_path, rb"buffer_wbl2.*"))
    assert run.stdout.count("[write-back]") == 2 and "2 errors in 3 places" in run.stdout
    assert "  in publish<double>\n  in publish<int>\n" in run.stdout
    assert "no known bug" in run.stdout


def test_the_rules_follow_a_call(tmp_path):
    file = source(tmp_path, """
DEVICE __attribute__((noinline)) void raise(int* flag) {
  __atomic_store_n(flag, 1, __ATOMIC_RELAXED);
}
KERNEL hand_over(int* data, int* flags) {
  data[THREAD] = 1;
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "agent");
  raise(&flags[THREAD]);
}""")
    assert audit(file, "--target", "gfx1201").returncode == CLEAN
    run = audit(file, "--target", "gfx1201", compiler=spoiler(tmp_path, rb"s_wait_storecnt 0x0"))
    assert rules_in(run) == {"release-wait"} and "| s_swappc_b64" in run.stdout


def test_a_path_into_unknown_code_is_not_judged(tmp_path):
    file = source(tmp_path, """
DEVICE void elsewhere();
KERNEL hand_over(int* data) {
  data[THREAD] = 1;
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "agent");
  elsewhere();
}""")
    run = audit(file, "--target", "gfx1201", compiler=spoiler(tmp_path, rb"s_wait_storecnt 0x0"))
    assert run.returncode == NOT_JUDGED and "judged 0 of 1 " in run.stdout
    assert "1 not judged, because their paths lead through" in run.stdout


@pytest.mark.parametrize("target", ["gfx942", "gfx1201"])
def test_a_complete_sequence_is_judged_beside_unknown_code(tmp_path, target):
    run = audit(source(tmp_path, """
DEVICE void elsewhere();
KERNEL call_twice(int* data) {
  elsewhere();
  data[THREAD] = 1;
  synchronize();
  data[THREAD + 64] = data[THREAD ^ 64];
  elsewhere();
}"""), "--target", target)
    assert run.returncode == CLEAN and "judged 3 of 3 " in run.stdout


def test_an_atomic_without_an_instruction_is_not_judged(tmp_path):
    run = audit(KERNELS, "--target", "gfx942", compiler=spoiler(tmp_path, rb"global_atomic_add.*"))
    assert "1 not judged, because no instruction could be matched" in run.stdout


@pytest.mark.parametrize("qualifier, store, errors, warnings", [
    ("", "data[THREAD + 1] = 1;", {"scalar-load"}, set()),
    ("", "", set(), {"scalar-load"}),
    ("const", "", set(), set())])
def test_the_ir_settles_whether_a_scalar_load_matters(tmp_path, qualifier, store, errors, warnings):
    run = audit(source(tmp_path, f"""
extern DEVICE {qualifier} int data[512];
KERNEL take(int* __restrict flags, int* __restrict out) {{
  __atomic_fetch_add(&flags[THREAD], 1, __ATOMIC_ACQUIRE);
  out[THREAD] = data[0];
  {store}
}}"""), "--target", "gfx942")
    assert (rules_in(run), rules_in(run, "warning")) == (errors, warnings)
    assert run.returncode == (FOUND if errors or warnings else CLEAN)


def test_a_block_of_one_wave_needs_no_wait(tmp_path):
    file = source(tmp_path, "__attribute__((amdgpu_flat_work_group_size(1, 64)))" + LOOP)
    assert audit(file, "--target", "gfx942").returncode == CLEAN
    assert audit(file, "--target", "gfx1201").returncode == FOUND  # whose waves have 32 lanes


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_database_gives_the_compiler_flags_and_targets_and_nothing_is_written(tmp_path, encoding):
    folder = tmp_path / "my project"
    folder.mkdir()
    source(folder, f"#ifdef WANTED\n{LOOP}#endif\n", "loop.cpp")
    source(folder, "", "without_kernels.hip")
    (tmp_path / "compile_commands.json").write_text(json.dumps([
        {"directory": str(folder), "file": "loop.cpp", "command": f"{CLANG} -O3 -DWANTED -Werror "
         "--offload-arch=gfx90a --offload-arch=gfx1100 -MD -MF loop.d -save-temps -x hip -o loop.o "
         "-c '../my project/loop.cpp'"},
        {"directory": str(folder), "file": "without_kernels.hip",
         "arguments": [CLANG, "--offload-arch=gfx90a", "-c", "without_kernels.hip"]},
        {"directory": str(folder), "file": "host.cpp", "command": "g++ -c host.cpp"}]), encoding)
    run = audit(tmp_path / "compile_commands.json", compiler=None)
    assert (run.returncode, run.stderr) == (FOUND, "")
    assert re.findall(r"error: (gfx\w+)", run.stdout) == ["gfx90a", "gfx1100"]
    assert sorted(path.name for path in folder.iterdir()) == ["loop.cpp", "without_kernels.hip"]


@pytest.mark.parametrize("name, text, arguments, cause", [
    ("a.hip", "int main() {}", [], "a.hip: it holds no GPU code"),
    ("a.hip", "oops", [], "a.hip: it does not compile for gfx942:\n"),
    ("a.hip", "", ["--target", "gfx803"], "there are no rules for gfx803"),
    ("a.hip", "", ["--compiler", "/no/clang"], "there is no compiler '/no/clang'"),
    ("a.hip", "", ["--compiler", "true"], "gave no IR for an AMD GPU"),
    ("a.txt", "", [], "a.txt: it is no ELF file and no offload bundle"),
    ("a.json", "[{", [], "a.json: it is no compilation database"),
    ("a.json", "[{}]", [], "an entry lacks 'directory'"),
    ("a.json", "[]", [], "a.json: it holds no GPU code"),
    ("a.hip", "", ["absent.hip"], "absent.hip: No such file")])
def test_bad_input_is_never_clean(tmp_path, name, text, arguments, cause):
    (tmp_path / name).write_text(text)
    run = audit(name, "--target", "gfx942", *arguments, cwd=tmp_path)
    assert run.returncode == NOT_JUDGED and cause in run.stderr


def test_one_bad_file_does_not_cost_the_findings_of_another(tmp_path):
    run = audit(source(tmp_path, LOOP), source(tmp_path, "oops", "bad.hip"), "--target", "gfx942")
    assert run.returncode == NOT_JUDGED and rules_in(run) == {"release-wait"}


@pytest.mark.parametrize("test", ["Unit_Audit_Idioms", "Unit_Audit_Composed"])
def test_the_suite_audits_its_programs_for_a_target_that_it_cannot_run(tmp_path, test):
    def suite(compiler):
        return subprocess.run([TREE / "bin/hip-atomics-cts", test, "--level", "quick", "--target",
                               "gfx1151", "--compiler", compiler], capture_output=True, text=True)
    assert suite(CLANG).returncode == CLEAN
    run = suite(spoiler(tmp_path, rb"buffer_gl0_inv"))
    assert run.returncode == FOUND and "wrong-machine-code: breaks {invalidate" in run.stdout
