"""The suite is green on AMD's runtime, and red once spoiler.cpp spoils one behaviour of it."""

import pytest
from on_hipsim import ARCHITECTURES, BUILD_DIR, needs_rocm_7, on_hipsim

pytestmark = [needs_rocm_7, pytest.mark.skipif(
    not (BUILD_DIR / "bin/hip-atomics-cts").exists(), reason="needs the suite")]


# The suite's code objects are large enough for ROCr to load them with kernels of its own.
@pytest.mark.parametrize("arch", ARCHITECTURES)
def test_a_part_of_the_suite_passes(arch):
    run = on_hipsim("hip-atomics-cts", "--level", "quick", "[atomicAdd][rmw] *- int",
                    arch=arch, options=["--memory", "weak"])
    assert run.returncode == 0, run.stdout


@pytest.mark.parametrize("has_pool, skips", [("yes", 0), ("no", 8)])
def test_its_fallback_to_coarse_grained_memory_is_noticed(has_pool, skips):
    run = on_hipsim("hip-atomics-cts", "Unit_atomicAdd_system_Positive_Memory_Kinds - int",
                    options=["--fine-grained", has_pool])
    assert run.returncode == 0, run.stdout
    assert f" {skips} skip" in run.stdout


@pytest.mark.parametrize("behaviour, test", [
    ("short-copy", "Unit_atomicAdd_Positive_SameAddress - int"),
    ("early-synchronize", "Unit_atomicAdd_Positive_SameAddress - int"),
    ("incoherent-memory", "Unit_atomicAdd_system_Positive_Host_And_GPU - int"),
])
def test_a_spoiled_runtime_is_caught(behaviour, test):
    def run(spoiled, *options):
        return on_hipsim("hip-atomics-cts", test, *options, SPOIL=spoiled,
                         LD_PRELOAD=str(BUILD_DIR / "lib/libhipsim-spoiler.so"))

    sound = run("nothing")
    assert (sound.returncode, "simulated" in sound.stdout) == (0, True), sound.stdout
    # Two of these are races, which get several tries.
    spoiled = run(behaviour, "-I", "20")
    assert f"FAILED {test}" in spoiled.stdout, spoiled.stdout
    assert spoiled.returncode != 0
