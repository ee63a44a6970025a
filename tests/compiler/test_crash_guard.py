"""The compiler launcher, with a mock compiler and with a real crash of clang 15."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

HEALTHY = [str(key) for key in range(100, 110)]


def guard(tmp_path, compiler, *arguments, launcher=()):
    return subprocess.run(
        [os.environ["CRASH_GUARD"], "cache", compiler, *launcher,
         compiler, *arguments, "-o", "unit.o", "-x", "hip", "-c", "unit.hip"],
        cwd=tmp_path, capture_output=True, text=True)


@pytest.fixture
def mock_tool(tmp_path):
    def write(name, script):
        path = tmp_path / name
        path.write_text(f"#!/bin/sh\n{script}\n")
        path.chmod(0o755)
        return path
    return write


@pytest.fixture
def compile_unit(tmp_path, mock_tool):
    """Returns what the object was compiled without, or None if the build fails."""
    script = shutil.copy(Path(__file__).with_name("mock_compiler.py"), tmp_path)
    compiler = mock_tool("clang", f'exec "{sys.executable}" -S "{script}" $HIDDEN "$@"')

    def run(*kernels):
        (tmp_path / "unit.hip").write_text("\n".join([*HEALTHY, *kernels]))
        (tmp_path / "calls.log").write_text("")
        result = guard(tmp_path, compiler, "--self", compiler, "--offload-arch=one",
                       "--offload-arch=two", launcher=["env"])
        if result.returncode != 0:
            return None
        return (tmp_path / "unit.o").read_text().partition("\n")[0]
    return run


def calls(tmp_path):
    return (tmp_path / "calls.log").read_text().splitlines()


def test_a_healthy_unit_is_compiled_once(compile_unit, tmp_path):
    assert compile_unit() == ""
    assert len(calls(tmp_path)) == 1


@pytest.mark.parametrize("kernels, definition", [
    (["7 crash one", "8 crash other", "900 crash two"], "CTS_CRASHED_KERNELS 7,900"),
    (["7 named one", "8 named one", "9 unsupported one"], "CTS_CRASHED_KERNELS 7,8,9"),
    (["7 unsupported two"], "CTS_CRASHED_KERNELS 7"),
    (["7 optimizer one"], "CTS_CRASHED_KERNELS 7"),
    (["helper crash one"], "CTS_CRASHED_UNIT"),
])
def test_exactly_the_crashing_kernels_are_left_out(compile_unit, kernels, definition):
    assert compile_unit(*kernels) == f"#define {definition}"


def test_each_kernel_keeps_its_own_cause(compile_unit, tmp_path):
    compile_unit("7 named one", "9 unsupported one")
    causes = (tmp_path / "unit.o").read_text().splitlines()[1]
    assert causes == ("#define CTS_CRASH_CAUSES "
                      '"2. Running pass \'ISel\'","error: unsupported atomic"')


@pytest.mark.parametrize("kernels", [["typo"], ["7 crash one", "typo"], ["7 memory one"],
                                     ["helper unsupported one"]])
def test_other_errors_fail_the_build(compile_unit, kernels):
    assert compile_unit(*kernels) is None


def test_a_warning_fails_only_under_werror_which_the_cache_never_sees(tmp_path, mock_tool):
    compiler = mock_tool("clang", 'echo "$@"; echo "unit.hip:1:1: warning: unused" >&2')
    assert guard(tmp_path, compiler).returncode == 0
    strict = guard(tmp_path, compiler, "-Werror")
    assert strict.returncode == 1
    assert "warning: unused" in strict.stderr
    assert "-Werror" not in strict.stdout


def test_a_kernel_that_the_crash_names_needs_no_search(compile_unit, tmp_path):
    def back_end_runs(*kernels):
        assert compile_unit(*kernels) == "#define CTS_CRASHED_KERNELS 7"
        return sum("-cc1" in call for call in calls(tmp_path))

    assert back_end_runs("7 named one") < back_end_runs("7 crash one")


def test_the_search_is_repeated_only_when_the_source_changes(compile_unit, tmp_path):
    first = compile_unit("7 crash one")
    assert compile_unit("7 crash one") == first
    assert not any("-cc1" in call for call in calls(tmp_path))
    assert compile_unit("7", "8 crash one") == "#define CTS_CRASHED_KERNELS 8"
    assert compile_unit("7", "8") == ""


def test_the_search_is_repeated_under_options_that_a_wrapper_adds(compile_unit, monkeypatch):
    assert compile_unit("7 crash one") == "#define CTS_CRASHED_KERNELS 7"
    monkeypatch.setenv("HIDDEN", "--mended")
    assert compile_unit("7 crash one") == ""


def test_a_damaged_answer_is_not_believed(compile_unit, tmp_path):
    first = compile_unit("7 crash one")
    [answer] = tmp_path.glob("cache/*/*/*")
    right = answer.read_text()
    answer.write_text(right.replace("7", "7,100", 1))
    assert compile_unit("7 crash one") == first
    assert answer.read_text() == right


@pytest.mark.parametrize("script, cause", [
    ("exit 137", "was killed"),
    ('echo "error in backend: No space left on device" >&2; exit 70', "No space left")])
@pytest.mark.parametrize("where", ["*", "*-emit-llvm*"])
def test_machine_trouble_fails_the_build_and_is_not_kept(tmp_path, mock_tool, script, cause, where):
    (tmp_path / "unit.hip").touch()
    compiler = mock_tool("clang", f"""case "$*" in
  *CRASHED*|*crashed.h) exit 0;;
  {where}) {script};;
  *-###) echo ' "clang" "-cc1" "-x" "hip" "unit.hip"' >&2; exit 0;;
esac
kill -SEGV $$""")
    result = guard(tmp_path, compiler, "--offload-arch=one")
    assert (result.returncode, cause in result.stderr) == (2, True), result.stderr
    assert not (tmp_path / "cache").exists()


REAL_UNIT = """
#define __global__ __attribute__((global))
namespace cts::values {
template <unsigned long key> __global__ void atomic_kernel(void* cell, int operand) {
  if constexpr (key % 2 == 1) __hip_atomic_fetch_add(static_cast<short*>(cell), operand, 0, 4);
  else __hip_atomic_fetch_add(static_cast<int*>(cell), operand, 0, 4);
}
template __global__ void atomic_kernel<2>(void*, int);
template __global__ void atomic_kernel<4>(void*, int);
#ifndef CTS_CRASHED_KERNELS
template __global__ void atomic_kernel<3>(void*, int);
template __global__ void atomic_kernel<4000000001>(void*, int);
#endif
}
"""


@pytest.mark.skipif(not shutil.which("clang++-15"), reason="the crash is clang 15's")
def test_clang_15_loses_its_16_bit_kernels_only(tmp_path):
    (tmp_path / "unit.hip").write_text(REAL_UNIT)
    for _ in range(2):
        result = guard(tmp_path, shutil.which("clang++-15"), "-std=c++20", "-O3", "-nogpuinc",
                       "-nogpulib", "--cuda-device-only", "--offload-arch=gfx90a",
                       "--offload-arch=gfx1030")
        assert result.returncode == 0, result.stderr
    assert len(list(tmp_path.glob("cache/*/*"))) == 1, "the driver's temporary files are in the key"
    header = (tmp_path / "unit.o.crashed.h").read_text()
    assert header.startswith("#define CTS_CRASHED_KERNELS 3,4000000001\n")
    assert header.count("Cannot select: i16,ch = AtomicLoadAdd") == 2
    assert b"atomic_kernelILm4E" in (tmp_path / "unit.o").read_bytes()
