"""hipsim beneath AMD's runtime, on the small programs of scenes.hip."""

import signal
from functools import partial

import pytest
from on_hipsim import HAS_ROCM_7, SCENE_ARCHITECTURES, needs_rocm_7, on_hipsim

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
    description = play("device", arch=arch).stdout
    assert description.startswith("hipsim gfx")
    assert description == play("device", arch=arch, runtime="own").stdout


@needs_rocm_7
def test_the_seed_decides_the_schedule():
    schedule = play("schedule", options=["--seed", "5"]).stdout
    assert schedule.startswith("schedule: ")
    assert schedule == play("schedule", options=["--seed", "5"]).stdout
    assert schedule != play("schedule", options=["--seed", "6"]).stdout


@needs_rocm_7
def test_a_fault_strikes_the_programs_kernels_and_not_the_runtimes():
    run = play("schedule", options=["--fault", "full-queue"])
    assert "wrong: sum ==" in run.stdout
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
