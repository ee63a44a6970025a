"""Decides which device a run is for."""

from __future__ import annotations

import os
from pathlib import Path

from cts.console import Refusal

_AMD_VENDOR = "0x1002"
_GPU_CLASSES = ("0x03", "0x12")  # display controllers, and accelerators such as the MI300


def _amd_gpu_on_bus(root: Path) -> bool:
    return any((device / "vendor").read_text().strip() == _AMD_VENDOR
               and (device / "class").read_text().startswith(_GPU_CLASSES)
               for device in (root / "sys/bus/pci/devices").glob("*"))


def _has_amds_rocm(root: Path) -> bool:
    return bool(os.environ.get("ROCM_PATH")) or (root / "opt/rocm").is_dir()


def _has_amd_gpu(root: Path, asked_for: bool) -> bool:
    """Refuses a GPU that is there and cannot be used: a gate must not quietly simulate it."""
    driver = root / "dev/kfd"
    if not driver.exists():
        # Under WSL every vendor's GPU is /dev/dxg, and only AMD's own ROCm can drive it.
        if (root / "dev/dxg").exists() and (asked_for or _has_amds_rocm(root)):
            return True
        if _amd_gpu_on_bus(root):
            raise Refusal("this machine has an AMD GPU but no /dev/kfd. Load the amdgpu driver or "
                          "pass the device to the container; to simulate, use --device sim")
        return False
    try:
        os.close(os.open(driver, os.O_RDWR))
    except OSError as error:
        raise Refusal(f"cannot open the AMD GPU: /dev/kfd: {error.strerror}. Join the group that "
                      "owns it (usually render); to simulate, use --device sim") from None
    return True


def choose_device(asked: str, needs_gpu: bool, root: Path = Path("/")) -> str:
    """`needs_gpu` is false when only building, or when a launcher may supply the device."""
    if asked == "auto":
        return "rocm" if _has_amd_gpu(root, asked_for=False) else "sim"
    if asked == "rocm" and needs_gpu and not _has_amd_gpu(root, asked_for=True):
        raise Refusal("--device rocm needs an AMD GPU, and this machine has none "
                      "(no /dev/kfd, nor WSL's /dev/dxg)")
    if asked == "nvidia" and needs_gpu and not has_nvidia_gpu(root):
        raise Refusal("--device nvidia needs an NVIDIA GPU, and this machine has none "
                      "(no /dev/nvidiactl); to build for another machine, add --build-only")
    return asked


def has_nvidia_gpu(root: Path = Path("/")) -> bool:
    return (root / "dev/nvidiactl").exists()
