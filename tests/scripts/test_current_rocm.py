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
        ["bash", "-c", '. "$0"; printf %s "$tools_dir/hip-newest"',
         SCRIPTS_DIR / "lib/common.sh"],
        capture_output=True, text=True, check=True).stdout
    if os.geteuid() != 0 or not os.path.isdir(folder):
        pytest.skip("needs root, and a first run of scripts/current-rocm")
    return folder


def test_a_command_gets_its_settings_and_shares_and_leaves_no_mount(current_rocm, tmp_path):
    command = 'hipconfig --version >"$0/seen"; echo "$CTS_LEVEL"; read -r _; exit 7'
    with subprocess.Popen([SCRIPT, "--share", tmp_path, "sh", "-c", command, tmp_path],
                          cwd=SOURCE_DIR, env={**os.environ, "CTS_LEVEL": "full"},
                          stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as run:
        assert run.stdout.readline() == "full\n"
        assert current_rocm not in Path("/proc/self/mounts").read_text()
    assert run.returncode == 7
    assert current_rocm not in Path("/proc/self/mounts").read_text()
    assert int((tmp_path / "seen").read_text().partition(".")[0]) >= 7


@pytest.mark.parametrize("offers, release, suite", [
    ("7.2.4-1 experimental, 6.4.3-5 testing, 6.4.3-5 unstable", "newest", "experimental"),
    ("7.2.4-1 experimental, 6.4.3-5 unstable, 6.4.3-5 testing", "6.4", "testing"),
    ("7.2.4-2 unstable, 7.2.4-1 experimental, 6.4.3-5 testing", "newest", "unstable"),
    ("7.2.4-2 testing, 7.2.4-2 unstable", "newest", "testing"),
    ("7.16.0-1 unstable, 7.1.1-1 testing", "7.1", "testing"),
    ("7.2.4-2 testing", "6.4", ""),
])
def test_hip_comes_from_whichever_suite_has_it(offers, release, suite):
    listing = "".join("libamdhip64-dev | {} | http://mirror {}/main amd64 Packages\n"
                      .format(*offer.split()) for offer in offers.split(","))
    run = subprocess.run(["bash", "-c", '. "$0"; suite_with_hip "$1"',
                          SCRIPTS_DIR / "lib/suites.sh", release],
                         input=listing, capture_output=True, text=True, check=True)
    assert run.stdout.strip() == suite


@pytest.mark.parametrize("arguments, cause", [
    ([], "no command given"),
    (["--shared", "true"], "unknown option '--shared'"),
    (["--hip", "../6", "true"], "--hip needs a release"),
    (["--clang", "new", "true"], "--clang needs a release"),
    (["--share", "/no/such/folder", "true"], "needs an existing directory"),
])
def test_bad_input_is_named(arguments, cause):
    run = subprocess.run([SCRIPT, *arguments], capture_output=True, text=True)
    assert run.returncode == 2
    assert cause in run.stderr
