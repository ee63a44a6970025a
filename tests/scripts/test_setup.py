"""What scripts/setup installs, and which ROCm CMake picks, with mock tools."""

import shutil
import subprocess

import pytest

from cts.tools import SCRIPTS_DIR, SOURCE_DIR

BASIC_TOOLS = ("bash", "cat", "dirname", "env", "mkdir", "mktemp", "rm", "sed", "sort", "tail")


@pytest.fixture
def set_up(tmp_path, mock_tool):
    """Runs on a machine with CMake and the libraries. Also returns what apt was asked to do."""
    log = tmp_path / "apt.log"
    log.touch()
    mock_tool("bin/apt-get", f'echo "$@" >>"{log}"')
    mock_tool("bin/sudo", 'exec "$@"')
    mock_tool("bin/dpkg-query", "exit 1")
    mock_tool("bin/cmake", "echo cmake version 3.31.0")
    mock_tool("include/catch2/catch_all.hpp", "")
    mock_tool("include/toml++/toml.h", "")
    mock_tool("include/nlohmann/json.hpp", "")
    for tool in BASIC_TOOLS:
        (tmp_path / "bin" / tool).symlink_to(shutil.which(tool))

    def run(device="rocm", **variables):
        environment = {"PATH": str(tmp_path / "bin"), "HOME": str(tmp_path / "a user's home"),
                       "CMAKE_PREFIX_PATH": str(tmp_path), **variables}
        result = subprocess.run([SCRIPTS_DIR / "setup", device], env=environment,
                                capture_output=True, text=True)
        return result, log.read_text()
    return run


@pytest.fixture
def amd_rocm(mock_tool):
    """A ROCm in AMD's layout, on a machine with two MI300s."""
    mock_tool("rocm/bin/rocm_agent_enumerator", "printf 'gfx000\\ngfx942\\ngfx942\\n'")
    return mock_tool("rocm/lib/llvm/bin/clang++", "").parents[3]


def test_with_rocm_present_nothing_is_installed(set_up, amd_rocm):
    result, apt = set_up(ROCM_PATH=str(amd_rocm))
    assert (result.returncode, result.stderr, apt) == (0, "", "")
    cache = subprocess.run(["bash", "-c", result.stdout + 'printf %s "$CTS_CRASH_CACHE_DIR"'],
                           capture_output=True, text=True).stdout
    assert cache.endswith("/a user's home/.cache/hip-atomics-cts/crashed-kernels")


def test_without_rocm_it_says_what_it_installs(set_up):
    if shutil.which("/opt/rocm/llvm/bin/clang++"):
        pytest.skip("this machine has ROCm in /opt/rocm")
    result, apt = set_up()
    assert result.returncode == 0
    assert "installing Debian packages: hipcc" in result.stderr
    assert "install -y --no-install-recommends hipcc" in apt


def test_a_mistyped_rocm_path_installs_nothing(set_up):
    result, apt = set_up(ROCM_PATH="/no/such/rocm")
    assert (result.returncode, apt) == (2, "")
    assert "ROCM_PATH is '/no/such/rocm'" in result.stderr


def test_clang_gets_the_linker_that_it_only_suggests(set_up, mock_tool):
    mock_tool("bin/clang++-22", "")
    result, apt = set_up("clang")
    assert (result.returncode, "lld-22" in apt) == (0, True)


def test_nvidia_gets_the_tools_that_clang_links_with(set_up, mock_tool, tmp_path):
    mock_tool("bin/clang++-22", "")
    mock_tool("bin/cmake", "echo cmake version 4.2.0")
    result, apt = set_up("nvidia", CUDA_PATH=str(tmp_path))
    assert result.returncode == 0
    assert " clang-tools-22 " in apt


def choose(tmp_path, *definitions, **variables):
    script = tmp_path / "choose.cmake"
    script.write_text(f"""cmake_minimum_required(VERSION 3.22)
        include("{SOURCE_DIR}/cmake/HipCompiler.cmake")
        cts_choose_hip_compiler()
        cts_choose_hip_architectures()
        message("${{CMAKE_HIP_COMPILER}}|${{CMAKE_HIP_FLAGS}}|${{CMAKE_HIP_ARCHITECTURES}}")""")
    return subprocess.run([shutil.which("cmake"), *definitions, "-P", script], env=variables,
                          capture_output=True, text=True).stderr.strip()


def test_cmake_takes_the_compiler_of_rocm_path_and_the_machines_gpus(tmp_path, amd_rocm):
    assert choose(tmp_path, ROCM_PATH=str(amd_rocm)) == (
        f"{amd_rocm}/lib/llvm/bin/clang++|--rocm-path={amd_rocm}|gfx942")


def test_cmake_looks_for_a_compilers_bare_name_on_the_path(tmp_path, amd_rocm, mock_tool):
    candidate = mock_tool("candidate/clang++-99", "")
    chosen = choose(tmp_path, "-DCMAKE_HIP_COMPILER=clang++-99", ROCM_PATH=str(amd_rocm),
                    PATH=f"{candidate.parent}:/usr/bin")
    assert chosen.startswith(f"{candidate}|")


def test_cmake_honours_hipcxx_and_hipflags(tmp_path, amd_rocm, mock_tool):
    candidate = mock_tool("candidate/clang++", "")
    chosen = choose(tmp_path, ROCM_PATH=str(amd_rocm), HIPCXX=str(candidate), HIPFLAGS="-g")
    assert chosen == f"{candidate}|--rocm-path={amd_rocm} -g|gfx942"
