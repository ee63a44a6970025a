"""hipsim beneath AMD's runtime, on the small programs of scenes.hip."""

import signal
from functools import partial

import pytest
from on_hipsim import HAS_ROCM_7, SCENE_ARCHITECTURES, needs_rocm_7, on_hipsim

WEAK_AND_SHORT = ["--memory", "weak", "--max-instructions", "5000000"]

play = partial(on_hipsim, "hipsim-scenes")


@needs_rocm_7
@pytest.mark.parametrize("arch", SCENE_ARCHITECTURES)
def test_copies_streams_scratch_and_printf_work_and_leave_no_file(arch, tmp_path):
    run = play("copies", "streams", "printf", arch=arch, TMPDIR=str(tmp_path))
    assert run.stdout == "hello from lane 0, with text\nhello from lane 1, with text\n"
    assert run.returncode == 0
    assert not list(tmp_path.glob("hipsim*"))


@needs_rocm_7
@pytest.mark.parametrize("arch", SCENE_ARCHITECTURES)
def test_both_runtimes_describe_one_device(arch):
    describe = partial(play, "device", arch=arch, options=["--compute-units", "3"])
    description = describe().stdout
    assert description.startswith("hipsim gfx")
    assert " 3 units" in description
    assert description == describe(runtime="own").stdout


@needs_rocm_7
@pytest.mark.parametrize("arch", SCENE_ARCHITECTURES)
def test_a_grid_that_fills_the_device_synchronizes(arch):
    run = play("cooperate", arch=arch, options=WEAK_AND_SHORT)
    assert (run.returncode, run.stdout) == (0, "")


@needs_rocm_7
def test_gfx10_runs_waves_of_64():
    run = on_hipsim("hipsim-scenes-wave64", "wave", "copies", "streams", "cooperate",
                    arch="gfx1031", options=WEAK_AND_SHORT, HSA_CO_DMACOPY_SIZE="1")
    assert (run.returncode, run.stdout) == (0, "64\n")


@needs_rocm_7
def test_the_grid_barrier_is_only_for_cooperative_launches():
    run = play("cooperate", "uncooperative", arch="gfx90a")
    assert "a grid barrier needs a cooperative launch" in run.stdout


@needs_rocm_7
def test_a_mask_of_compute_units_is_refused_by_name():
    assert "hipsim: a stream cannot have a mask of compute units" in play("mask").stdout


@needs_rocm_7
def test_streams_and_graphs_allocate_from_pools():
    run = play("pools")
    assert (run.returncode, run.stdout) == (0, "")


@needs_rocm_7
@pytest.mark.parametrize("arch", SCENE_ARCHITECTURES)
def test_rocrs_own_kernels_can_load_the_code(arch):
    run = play("schedule", arch=arch, HSA_CO_DMACOPY_SIZE="1")
    assert run.returncode == 0, run.stdout


@needs_rocm_7
def test_the_seed_decides_the_schedule():
    schedule = play("schedule", options=["--seed", "5"]).stdout
    assert schedule.startswith("schedule: ")
    assert schedule == play("schedule", options=["--seed", "5"]).stdout
    assert schedule != play("schedule", options=["--seed", "6"]).stdout


@needs_rocm_7
def test_a_fault_strikes_the_programs_kernels_and_not_the_runtimes():
    run = play("schedule", options=["--fault", "full-queue"])
    assert "wrong: " in run.stdout
    run = play("copies", options=["--fault", "late-stores", "--stats"])
    assert (run.returncode, run.stdout.splitlines()[-1]) == (0, "hipsim: changes by the fault: 0")


@needs_rocm_7
def test_the_runtimes_fences_suffice_on_weak_memory():
    run = play("copies", "streams", "schedule", options=["--memory", "weak"])
    assert run.returncode == 0, run.stdout


@needs_rocm_7
@pytest.mark.parametrize("scene, words", [
    ("assert", ["assertion `value == 42' failed", "the kernel trapped", "insist(int)"]),
    ("wild", ["writes 4 bytes at 0x1230, outside any allocation", "store(unsigned int*)"]),
])
def test_a_kernel_that_goes_wrong_is_named(scene, words):
    run = play(scene)
    assert run.returncode == -signal.SIGABRT
    assert [word for word in words if word not in run.stdout] == []


@pytest.mark.parametrize("scene", ["printf", *["assert"] * HAS_ROCM_7])
def test_hipsims_own_runtime_says_what_printf_and_assert_need(scene):
    assert "use --runtime rocm" in play(scene, runtime="own").stdout


@pytest.mark.skipif(HAS_ROCM_7, reason="needs an older ROCm")
def test_a_rocr_without_that_model_interface_is_refused_by_name():
    run = play("device")
    assert run.returncode == -signal.SIGABRT
    assert "version 0.4 of ROCr's model interface" in run.stdout
    assert "libhsa-runtime64.so.1." in run.stdout
