"""Runs the programs of the build that ctest names."""

import os
import subprocess
from pathlib import Path

import pytest

BUILD_DIR = Path(os.environ["BUILD_DIR"])
ARCHITECTURES = os.environ["ARCHITECTURES"].split(",")
SCENE_ARCHITECTURES = os.environ["SCENE_ARCHITECTURES"].split(",")
HAS_ROCM_7 = ".so.7." in Path(os.environ["HIP_LIBRARY"]).resolve().name

needs_rocm_7 = pytest.mark.skipif(not HAS_ROCM_7, reason="needs ROCm 7")


def on_hipsim(program, *arguments, options=(), arch=ARCHITECTURES[0], runtime="rocm", **variables):
    return subprocess.run(
        [BUILD_DIR / "bin/hipsim", "--arch", arch, "--runtime", runtime, *options, "--",
         BUILD_DIR / "bin" / program, *arguments],
        env={**os.environ, **variables}, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
        text=True, timeout=300)
