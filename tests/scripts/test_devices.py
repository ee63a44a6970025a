"""Which device a run gets, on machines made of a few files."""

import pytest

from cts.building.devices import choose_device
from cts.console import Refusal


def add_pci_device(root, vendor, device_class):
    device = root / "sys/bus/pci/devices" / f"{vendor}-{device_class}"
    device.mkdir(parents=True)
    (device / "vendor").write_text(vendor + "\n")
    (device / "class").write_text(device_class + "\n")


def test_auto_takes_a_gpu_that_opens(tmp_path):
    (tmp_path / "dev").mkdir()
    (tmp_path / "dev/kfd").touch()
    assert choose_device("auto", True, tmp_path) == "rocm"
    assert choose_device("sim", True, tmp_path) == "sim"


def test_auto_simulates_only_without_an_amd_gpu(tmp_path):
    add_pci_device(tmp_path, "0x10de", "0x030200")
    add_pci_device(tmp_path, "0x1002", "0x040300")
    assert choose_device("auto", True, tmp_path) == "sim"


def test_under_wsl_the_gpu_counts_if_asked_for_or_if_amds_rocm_is_there(tmp_path, monkeypatch):
    monkeypatch.delenv("ROCM_PATH", raising=False)
    (tmp_path / "dev").mkdir()
    (tmp_path / "dev/dxg").touch()
    assert choose_device("rocm", True, tmp_path) == "rocm"
    assert choose_device("auto", True, tmp_path) == "sim"
    (tmp_path / "opt/rocm").mkdir(parents=True)
    assert choose_device("auto", True, tmp_path) == "rocm"


@pytest.mark.parametrize("asked", ["auto", "rocm"])
def test_a_gpu_that_cannot_be_opened_is_refused(tmp_path, asked):
    (tmp_path / "dev/kfd").mkdir(parents=True)  # not even root can open this for writing
    with pytest.raises(Refusal, match="cannot open the AMD GPU"):
        choose_device(asked, True, tmp_path)


def test_a_gpu_without_its_driver_is_refused(tmp_path):
    add_pci_device(tmp_path, "0x1002", "0x120000")
    with pytest.raises(Refusal, match="an AMD GPU but no /dev/kfd"):
        choose_device("auto", True, tmp_path)


@pytest.mark.parametrize("asked", ["rocm", "nvidia"])
def test_a_named_gpu_never_falls_back_but_can_be_built_for(tmp_path, asked):
    with pytest.raises(Refusal, match="this machine has none"):
        choose_device(asked, True, tmp_path)
    assert choose_device(asked, False, tmp_path) == asked
