"""The compiler launcher, with a mock compiler and with a real crash of clang 15."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from cts.tools import SCRIPTS_DIR

HEALTHY = [str(key) for key in range(100, 110)]


def guard(tmp_path, compiler, *arguments, launcher=()):
    return subprocess.run(
        [sys.executable, SCRIPTS_DIR / "lib/run.py", "building.crash_guard", "cache", compiler,
         *launcher,
         compiler, *arguments, "-o", "unit.o", "-x", "hip", "-c", "unit.hip"],
        cwd=tmp_path, capture_output=True, text=True)


@pytest.fixture
def compile_unit(tmp_path, mock_tool):
    """Returns what the object was compiled with, or None if the build fails."""
    script = shutil.copy(Path(__file__).with_name("mock_compiler.py"), tmp_path)
    compiler = mock_tool("clang", f'exec "{sys.executable}" -S "{script}" "$@"')

    def run(*kernels):
        (tmp_path / "unit.hip").write_text("\n".join([*HEALTHY, *kernels]))
        (tmp_path / "calls.log").write_text("")
        result = guard(tmp_path, compiler, "--self", compiler, "--offload-arch=one",
                       "--offload-arch=two", launcher=["env"])
        return (tmp_path / "unit.o").read_text().strip() if result.returncode == 0 else None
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

    assert back_end_runs("7 crash one") - back_end_runs("7 named one") == len(HEALTHY)


def test_the_search_is_repeated_only_when_the_source_changes(compile_unit, tmp_path):
    first = compile_unit("7 crash one")
    assert compile_unit("7 crash one") == first
    assert not any("-cc1" in call for call in calls(tmp_path))
    assert compile_unit("7", "8 crash one") == "#define CTS_CRASHED_KERNELS 8"
    assert compile_unit("7", "8") == ""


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
    result = guard(tmp_path, shutil.which("clang++-15"), "-std=c++20", "-O3", "-nogpuinc",
                   "-nogpulib", "--cuda-device-only", "--offload-arch=gfx90a",
                   "--offload-arch=gfx1030")
    assert result.returncode == 0, result.stderr
    header = (tmp_path / "unit.o.crashed.h").read_text()
    assert header == "#define CTS_CRASHED_KERNELS 3,4000000001\n"
    assert b"atomic_kernelILm4E" in (tmp_path / "unit.o").read_bytes()
