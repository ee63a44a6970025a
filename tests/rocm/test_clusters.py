"""No HIP that Debian packages launches clusters, so this adds two declarations to its header."""

import os
import re
import subprocess
from pathlib import Path

import pytest
from on_hipsim import needs_rocm_7

from cts.tools import SOURCE_DIR

pytestmark = needs_rocm_7


@pytest.mark.parametrize("can_launch", [False, True])
def test_clusters_are_real_or_absent(tmp_path, can_launch):
    installed = Path(os.environ["HIP_INCLUDE_DIR"])
    header = (installed / "hip/hip_runtime_api.h").read_text()
    if "hipLaunchAttributeClusterDimension" not in header:
        header = re.sub(r"(enum hipLaunchAttributeID \{)",
                        r"\1 hipLaunchAttributeClusterDimension = 4,", header)
        header = re.sub(r"(union hipLaunchAttributeValue \{)",
                        r"\1 struct { unsigned x, y, z; } clusterDim;", header)
    (tmp_path / "hip").mkdir()
    (tmp_path / "hip/hip_runtime_api.h").write_text(header)
    subprocess.run(["c++", "-std=c++20", "-D__HIP_PLATFORM_AMD__", "-isystem", tmp_path,
                    "-idirafter", installed, "-I", SOURCE_DIR / "include",
                    *["-DCTS_HIP_LAUNCHES_CLUSTERS"] * can_launch,
                    Path(__file__).with_name("launch_cluster.cpp"), os.environ["HIP_LIBRARY"],
                    "-o", tmp_path / "launch"], check=True)
    said = subprocess.run([tmp_path / "launch"], capture_output=True, text=True, check=True).stdout
    assert said == "0 without support\n" + "6 blocks of 64 in clusters of 2\n" * 2 * can_launch
