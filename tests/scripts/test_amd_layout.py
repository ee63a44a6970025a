"""A small project built by cmake/Rocm.cmake, against a mock of TheRock's ROCm on RHEL."""

import subprocess
from pathlib import Path

import pytest

from cts.tools import SOURCE_DIR, set_up

# The mock borrows Debian 12's compiler and device libraries.
CLANG = Path("/usr/bin/clang++-15")
BITCODE = Path("/usr/lib/x86_64-linux-gnu/amdgcn/bitcode")


@pytest.fixture
def the_rock(tmp_path, mock_tool):
    """Its clang makes PIE and searches lib/, and its device libraries have no link at the top."""
    if not (CLANG.exists() and BITCODE.exists()):
        pytest.skip("needs Debian 12's ROCm")
    root = tmp_path / "rocm"
    mock_tool("rocm/lib/llvm/bin/clang++", f'exec {CLANG} -nogpuinc -L"{root}/lib" "$@"')
    mock_tool("rocm/include/hip/hip_runtime_api.h", "")
    mock_tool("rocm/lib/cmake/hip-lang/hip-lang-config.cmake", "").write_text(
        "add_library(hip-lang::device INTERFACE IMPORTED)\n")
    (root / "lib/llvm/amdgcn").mkdir()
    (root / "lib/llvm/amdgcn/bitcode").symlink_to(BITCODE)
    subprocess.run(["g++", "-shared", "-fPIC", "-Wl,-soname,libamdhip64.so", "-x", "c++", "-",
                    "-o", root / "lib/libamdhip64.so"],
                   input=b'const char* release() { return "the mock"; }', check=True)
    return root


def test_it_configures_links_and_runs_on_that_rocm(tmp_path, the_rock, mock_tool):
    (tmp_path / "CMakeLists.txt").write_text(f"""cmake_minimum_required(VERSION 3.22)
        project(user CXX)
        set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)
        set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
        include("{SOURCE_DIR}/cmake/Rocm.cmake")
        add_executable(user main.cpp device.hip)
        target_link_libraries(user PRIVATE cts_hip_runtime)""")
    (tmp_path / "device.hip").touch()
    (tmp_path / "main.cpp").write_text("""const char* release();
        int main() { __builtin_printf("runs on %s", release()); }""")
    gcc = mock_tool("rhel/g++", 'exec g++ -fno-pie -no-pie "$@"')
    environment = {**set_up("sim"), "ROCM_PATH": str(the_rock), "CXX": str(gcc)}
    for command in (["cmake", "-GNinja", "-Bbuild", "-DCMAKE_HIP_ARCHITECTURES=gfx90a"],
                    ["cmake", "--build", "build"], ["build/user"]):
        run = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
        assert run.returncode == 0, run.stdout + run.stderr
    assert run.stdout == "runs on the mock"
