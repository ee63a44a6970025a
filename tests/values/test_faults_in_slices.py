"""A plan that is launched in slices catches the faults that it catches whole."""

import os
import shlex
import subprocess

import pytest

HIPSIM = [*shlex.split(os.environ["HIPSIM"]), "--max-instructions", "20000000"]
ALL_FAULTS = [line.split()[0] for line in subprocess.run(
    [*HIPSIM, "--list-faults"], stdout=subprocess.PIPE, text=True, check=True).stdout.splitlines()]
# These need rivals. ALL_FAULTS=1 tries the others too, which takes a minute.
FAULTS = [fault for fault in ALL_FAULTS
          if "race" in fault or "stale" in fault or os.environ.get("ALL_FAULTS")]


def run(how, *options):
    return subprocess.run([*HIPSIM, *options, "--", os.environ["CASES"], how],
                          capture_output=True, text=True)


@pytest.mark.parametrize("how", ["alone", "shared"])
def test_slices_are_right_on_a_sound_machine(how):
    done = run(how)
    assert done.returncode == 0, done.stdout + done.stderr
    assert int(done.stdout.split()[0]) > 30


def test_no_fault_is_lost():
    missed = [fault for fault in FAULTS if run("alone", "--fault", fault).returncode == 0]
    print(f"slices catch {len(FAULTS) - len(missed)} of {len(FAULTS)} faults")
    assert "block-race" not in missed
    assert [fault for fault in missed if run("whole", "--fault", fault).returncode != 0] == []
