"""scripts/current-rocm, on a machine where it has been set up."""

import os
import subprocess
from pathlib import Path

import pytest

from cts.tools import SCRIPTS_DIR, SOURCE_DIR

SCRIPT = SCRIPTS_DIR / "current-rocm"


@pytest.fixture
def current_rocm():
    folder = subprocess.run(
        ["bash", "-c", '. "$0"; printf %s "$tools_dir/rocm-current"',
         SCRIPTS_DIR / "lib/common.sh"],
        capture_output=True, text=True, check=True).stdout
    if os.geteuid() != 0 or not os.path.isdir(folder):
        pytest.skip("needs root, and a first run of scripts/current-rocm")
    return folder


def test_a_command_gets_its_settings_and_shares_and_leaves_no_mount(current_rocm, tmp_path):
    command = 'grep CODENAME /etc/os-release >"$0/seen"; echo "$CTS_LEVEL"; read -r _; exit 7'
    with subprocess.Popen([SCRIPT, "--share", tmp_path, "sh", "-c", command, tmp_path],
                          cwd=SOURCE_DIR, env={**os.environ, "CTS_LEVEL": "full"},
                          stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as run:
        assert run.stdout.readline() == "full\n"
        assert current_rocm not in Path("/proc/self/mounts").read_text()
    assert run.returncode == 7
    assert current_rocm not in Path("/proc/self/mounts").read_text()
    assert "forky" in (tmp_path / "seen").read_text()


@pytest.mark.parametrize("arguments, cause", [
    ([], "no command given"),
    (["--shared", "true"], "unknown option '--shared'"),
    (["--share", "/no/such/folder", "true"], "needs an existing directory"),
])
def test_bad_input_is_named(arguments, cause):
    run = subprocess.run([SCRIPT, *arguments], capture_output=True, text=True)
    assert run.returncode == 2
    assert cause in run.stderr
