"""scripts/audit on code objects, bundles and libraries."""

import re
import subprocess

import pytest
from auditing import CLANG, CLEAN, FOUND, KERNELS, NOT_JUDGED, audit, build, rules_in, source

TARGETS = "gfx908,gfx90a,gfx942,gfx1030,gfx1100,gfx1201"
# clang 22 does not wait for this write-back, since the store is complete before it.
LOST_WAIT = """
template <class T> KERNEL solve(T* data, int* flags) {
  data[THREAD] = 1;
  __builtin_amdgcn_s_waitcnt(0);
  __atomic_store_n(&flags[THREAD], 1, __ATOMIC_RELEASE);
}
template KERNEL solve(float*, int*);
template KERNEL solve(double*, int*);
"""
STORE, FLAG = "global_store_dword v0, v1, s[0:1]", "global_store_dword v0, v1, s[2:3] sc1"
WRITE_BACK, WAIT = "buffer_wbl2 sc1", "s_waitcnt vmcnt(0)"


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    """It has a plain bundle, and then a compressed one with the bug."""
    folder = tmp_path_factory.mktemp("library")
    objects = [build(KERNELS, folder / "right.o", "gfx942,gfx1201", "-fPIC"),
               build(source(folder, LOST_WAIT), folder / "wrong.o", "gfx942:xnack+,gfx1201",
                     "-fPIC", "--offload-compress")]
    subprocess.run([CLANG, "-shared", "-s", *objects, "-o", folder / "libsolve.so"], check=True)
    return folder / "libsolve.so"


def assembled(folder, target, *lines):
    text = ".text\n.globl by_hand\n.type by_hand,@function\nby_hand:\n" + "\n".join(lines)
    subprocess.run([CLANG, "--target=amdgcn-amd-amdhsa", f"-mcpu={target}", "-nogpulib", "-x",
                    "assembler", "-", "-o", folder / "own.co"], input=text + "\ns_endpgm\n",
                   text=True, check=True)
    return folder / "own.co"


@pytest.mark.parametrize("target", [*TARGETS.split(","), "gfx1250"])
def test_every_cache_operation_is_found(tmp_path, target):
    """The search for their bytes must not pass over a function."""
    flags = ["--cuda-device-only", "--no-gpu-bundle-output"]
    assembly = build(KERNELS, tmp_path / "a.s", target, *flags, "-S").read_text()
    wide = re.findall(
        r"buffer_(?:wbl2|wbinvl1|invl2|inv .*sc1|gl1_inv)|global_(?:wb|inv) .*(?:DEV|SYS)",
        assembly)
    run = audit(build(KERNELS, tmp_path / "a.co", target, *flags))
    assert wide and f"{target}: judged {len(wide)} of {len(wide)} write-backs" in run.stdout
    assert rules_in(run) == ({"wait-before-write-back", "invalidate-wait"} if target == "gfx1250"
                             else set())


def test_a_library_is_judged_for_every_target(library):
    run = audit(library.name, cwd=library.parent)
    assert (run.returncode, run.stderr) == (FOUND, "")
    assert re.match(r"libsolve.so: error: gfx942:xnack\+: the write-back can be outstanding at .* "
                    r"\[write-back-wait\]\n  in solve<float>\n  in solve<double>\n", run.stdout)
    assert "clang-no-wait-after-wbl2" in run.stdout and "1 error in 2 places" in run.stdout
    assert re.findall(r"^(\S+): judged", run.stdout, re.M) == ["gfx1201", "gfx942", "gfx942:xnack+"]
    assert audit(library, "--target", "gfx1201").returncode == CLEAN
    assert audit(library, "--target", "gfx942").returncode == FOUND


@pytest.mark.parametrize("flags", [[], ["--offload-compress"]])
def test_a_bundle_is_judged(tmp_path, flags):
    bundle = build(source(tmp_path, LOST_WAIT), tmp_path / "a.hipfb", "gfx90a,gfx942",
                   "--cuda-device-only", *flags)
    # On gfx90a, the flag's store looks like a plain one.
    assert re.findall(r"(\w+): (gfx\w+): the write-back", audit(bundle).stdout) == [
        ("error", "gfx942"), ("warning", "gfx90a")]


@pytest.mark.parametrize("lines, errors, warnings", [
    ([STORE, WRITE_BACK, WAIT, FLAG], 0, 0),
    ([STORE, WRITE_BACK, FLAG], 1, 0),
    ([STORE, WRITE_BACK, STORE, WAIT, FLAG], 0, 0),
    ([STORE, WRITE_BACK, STORE, "s_waitcnt vmcnt(1)", FLAG], 0, 0),
    ([STORE, WRITE_BACK, "s_cbranch_scc0 skip", WAIT, "skip:", FLAG], 1, 0),
    ([STORE, WRITE_BACK, WAIT, WRITE_BACK, FLAG], 0, 1),
    ([WRITE_BACK, FLAG], 0, 1),
    (["again:", WRITE_BACK, FLAG, STORE, WAIT, "s_cbranch_scc0 again"], 1, 0),
    ([STORE, WAIT, WRITE_BACK, "s_barrier", "s_cbranch_scc0 skip", WAIT, FLAG, "skip:"], 1, 0),
    ([STORE, WAIT, WRITE_BACK, "s_barrier", WRITE_BACK, WAIT, FLAG], 0, 1)])
def test_a_harmless_write_back_is_told_from_a_lost_order(tmp_path, lines, errors, warnings):
    run = audit(assembled(tmp_path, "gfx942", *lines))
    counts = [len(re.findall(f": {severity}: .*write-back-wait", run.stdout))
              for severity in ("error", "warning")]
    assert counts == [errors, warnings]
    assert run.returncode == (FOUND if errors or warnings else CLEAN)


@pytest.mark.parametrize("lines, rules", [
    ([WAIT, "buffer_gl1_inv", "buffer_gl0_inv"], set()),
    ([WAIT, "buffer_gl0_inv", "buffer_gl1_inv"], {"invalidate-order"}),
    (["buffer_gl1_inv", "buffer_gl0_inv"], {"acquire-wait"})])
def test_an_invalidate_stands_for_an_acquire(tmp_path, lines, rules):
    load = "global_load_dword v1, v0, s[0:1]"
    assert rules_in(audit(assembled(tmp_path, "gfx1030", load + " glc dlc", *lines, load))) == rules


def test_a_function_that_cannot_be_decoded_is_not_judged(tmp_path):
    run = audit(assembled(tmp_path, "gfx942", WRITE_BACK, ".long 0xffffffff", WAIT, FLAG))
    assert run.returncode == NOT_JUDGED and "could not decode" in run.stdout


def spoiled(data, magic, offset):
    place = data.index(magic) + offset
    return data[:place] + b"\xff" * 8 + data[place + 8:]


@pytest.mark.parametrize("damage, cause", [
    (lambda data: data[:len(data) // 2], "it is damaged: an ELF file is cut short"),
    (lambda data: data[:20], "it is damaged"),
    (lambda data: spoiled(data, b"CCOB", 0), "no offload bundle starts at byte"),
    (lambda data: spoiled(data, b"CCOB", 8), "is cut short"),
    (lambda data: spoiled(data, b"CCOB", 32), "an offload bundle cannot be unpacked"),
    (lambda data: spoiled(data, b"__CLANG_OFFLOAD_BUNDLE__", 24), "is cut short"),
    (lambda data: data[data.index(b"CCOB"):][:100], "is cut short")])
def test_damage_is_never_clean(library, tmp_path, damage, cause):
    (tmp_path / "damaged").write_bytes(damage(library.read_bytes()))
    run = audit(tmp_path / "damaged", "--target", "gfx1201")
    assert run.returncode == NOT_JUDGED and cause in run.stderr


def test_what_has_nothing_to_judge_is_never_clean(library, tmp_path):
    for arguments, cause in [
            (["/bin/sh"], "sh: it holds no GPU code"),
            ([library, "--target", "gfx90a"], "no code for gfx90a, but only for gfx1201, gfx942"),
            ([build(KERNELS, tmp_path / "old.o", "gfx803,gfx942")], "no rules for gfx803"),
            ([build(KERNELS, tmp_path / "a.bc", "gfx90a,gfx942", "--cuda-device-only", "-fgpu-rdc",
                    "--gpu-bundle-output")], "it holds bitcode")]:
        run = audit(*arguments)
        assert run.returncode == NOT_JUDGED and cause in run.stderr
